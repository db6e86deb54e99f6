package problem

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
)

// A source is a start.
var spreadRules = &gridRules{
	minSide: 1, maxSide: 1000, spelling: map[byte]string{start: "1", floor: "0", blocked: "-1"}, spaced: true, plain: floor,
	check: func(g grid) error {
		if !slices.Contains(g.cells, start) {
			return errors.New("there is no source")
		}
		return nil
	},
	answer: func(g grid) string {
		days, _, _ := g.walk(g.find(start)...).search()
		for i, mark := range g.cells {
			if mark == floor && days[i] < 0 {
				return number(-1)
			}
		}
		return number(int(slices.Max(days)))
	},
}

var spread = &Problem{
	ID: "spread", Counts: Days, Parse: spreadRules.parse, Random: randomSpread,
	Tiny: spreadRules.every(".0#", nil, [][2]int{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}}...),
	Cases: slices.Concat([]Case{
		spreadRules.drawn("one-cell", "0"),
		spreadRules.drawn("nothing-to-fill", "0#/#0"),
		spreadRules.drawn("first-cell-walled-off", ".#0."),
		spreadRules.drawn("last-cell-walled-off", "0./.#/#."),
		spreadRules.drawn("sources-at-both-ends", "0....0"),
		spreadRules.drawn("single-column", "./././0/."),
		spreadRules.drawn("a-source-in-each-room", "0.#../..#.0"),
		spreadRules.drawn("walled-off", "0.#./..#./..#."),
		spreadRules.drawn("one-source", "..../..../...0"),
		spreadRules.drawn("two-sources", "0..../.##../....0"),
		spreadRules.drawn("spiral", "...../.###./.#0#./.#.../.####"),
	}, randomCases(randomSpread, 30, 4), randomCases(randomSpread, 150, 2), []Case{
		{"open-20x20", func() Input { return spreadRules.filled(20, 20, floor).with(start, 0) }},
		{"wide-1x1000", func() Input { return spreadRules.filled(1, 1000, floor).with(start, 0) }},
		{"tall-1000x1", func() Input { return spreadRules.filled(1000, 1, floor).with(start, 999) }},
		{"snake-100x100", func() Input { return spreadRules.snake(100, 100).with(start, 0) }},
		seeded("many-sources-100x100", func(rng *rand.Rand) Input { return manySources(rng, 100, 30) }),
		{"largest-snake", func() Input { return spreadRules.snake(1000, 1000).with(start, 0) }},
		seeded("largest-many-sources", func(rng *rand.Rand) Input { return manySources(rng, 1000, 20_000) }),
	}),
}

func manySources(rng *rand.Rand, side, sources int) grid {
	return spreadRules.filled(side, side, floor).sprinkle(rng, strings.Repeat(string(start), sources))
}

func randomSpread(rng *rand.Rand, size int) Input {
	rows, cols := spreadRules.shape(rng, size)
	return spreadRules.scatter(rng, rows, cols, 0.3*rng.Float64()).sprinkle(rng, "000"[rng.IntN(3):])
}
