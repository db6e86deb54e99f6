package problem

import (
	"math/rand/v2"
	"slices"
	"strings"
)

var spreadReference = &reference{id: "spread", counts: Days, answer: daysToFill}

// daysToFill takes a start for a source.
func daysToFill(g grid) string {
	days, _, _ := g.walk(g.find(start)...).search()
	for i, mark := range g.cells {
		if mark == floor && days[i] < 0 {
			return number(-1)
		}
	}
	return number(int(slices.Max(days)))
}

var spread = spreadReference.problem([]Case{
	spreadReference.drawn("one-cell", "0"),
	spreadReference.drawn("nothing-to-fill", "0#/#0"),
	spreadReference.drawn("first-cell-walled-off", ".#0."),
	spreadReference.drawn("last-cell-walled-off", "0./.#/#."),
	spreadReference.drawn("sources-at-both-ends", "0....0"),
	spreadReference.drawn("single-column", "./././0/."),
	spreadReference.drawn("a-source-in-each-room", "0.#../..#.0"),
	spreadReference.drawn("walled-off", "0.#./..#./..#."),
	spreadReference.drawn("one-source", "..../..../...0"),
	spreadReference.drawn("two-sources", "0..../.##../....0"),
	spreadReference.drawn("spiral", "...../.###./.#0#./.#.../.####"),
}, spreadReference.randomCases(30, 4), spreadReference.randomCases(150, 2), []Case{
	spreadReference.built("open-20x20", func(*rand.Rand) grid { return filled(20, 20, floor).with(start, 0) }),
	spreadReference.built("wide-1x1000", func(*rand.Rand) grid { return filled(1, 1000, floor).with(start, 0) }),
	spreadReference.built("tall-1000x1", func(*rand.Rand) grid { return filled(1000, 1, floor).with(start, 999) }),
	spreadReference.built("snake-100x100", func(*rand.Rand) grid { return snake(100, 100).with(start, 0) }),
	spreadReference.built("many-sources-100x100", func(rng *rand.Rand) grid { return manySources(rng, 100, 30) }),
	spreadReference.built("largest-snake", func(*rand.Rand) grid { return snake(1000, 1000).with(start, 0) }),
	spreadReference.built("largest-many-sources", func(rng *rand.Rand) grid { return manySources(rng, 1000, 20_000) }),
})

func manySources(rng *rand.Rand, side, sources int) grid {
	return filled(side, side, floor).sprinkle(rng, strings.Repeat(string(start), sources))
}
