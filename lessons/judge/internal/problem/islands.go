package problem

import (
	"math/rand/v2"
	"slices"
	"strings"
)

var islandsReference = &reference{id: "islands", answer: islandSizes}

// islandSizes takes floor for land.
func islandSizes(g grid) string {
	var sizes []int
	seen := make([]bool, len(g.cells))
	var region []int
	join := func(i int) {
		if g.cells[i] == floor && !seen[i] {
			seen[i], region = true, append(region, i)
		}
	}
	for i := range g.cells {
		region = region[:0]
		join(i)
		for next := 0; next < len(region); next++ {
			g.sides(region[next], join)
		}
		if len(region) > 0 {
			sizes = append(sizes, len(region))
		}
	}
	slices.Sort(sizes)
	var b strings.Builder
	for _, n := range slices.Insert(sizes, 0, len(sizes)) {
		b.WriteString(number(n))
	}
	return b.String()
}

var islands = islandsReference.problem([]Case{
	islandsReference.drawn("one-cell", "."),
	islandsReference.drawn("no-land", "###/###"),
	islandsReference.drawn("larger-first", "..#."),
	islandsReference.drawn("single-column", "./#/./."),
	islandsReference.drawn("diagonal-is-apart", ".#./#.#/.#."),
	islandsReference.drawn("needs-up", ".#./..."),
	islandsReference.drawn("needs-left", "#./.."),
	islandsReference.drawn("ring", ".../.#./..."),
	islandsReference.drawn("ten-sorts-after-two", "...../...../#####/..#.."),
	islandsReference.drawn("three-islands", "..##./.###./##.#./####."),
}, islandsReference.randomCases(30, 3), islandsReference.randomCases(150, 2), []Case{
	islandsReference.open("wide-1x100", 1, 100),
	islandsReference.open("tall-100x1", 100, 1),
	islandsReference.open("all-land-20x20", 20, 20),
	islandsReference.built("largest-random", func(rng *rand.Rand) grid { return scatter(rng, 100, 100, 0.45) }),
	islandsReference.built("largest-checkerboard", func(*rand.Rand) grid {
		g := filled(100, 100, floor)
		for i := range g.cells {
			g.cells[i] = ".#"[(i/100+i)%2]
		}
		return g
	}),
	islandsReference.built("largest-snake", func(*rand.Rand) grid { return snake(100, 100) }),
	islandsReference.open("largest-all-land", 100, 100),
})
