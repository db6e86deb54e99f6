package problem

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Land is floor, and water is blocked.
var islandsRules = &gridRules{
	minSide: 1, maxSide: 100, spelling: map[byte]string{floor: "1", blocked: "0"}, plain: blocked,
	answer: func(g grid) string {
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
	},
}

var islands = &Problem{
	ID: "islands", Parse: islandsRules.parse, Random: randomIslands,
	Tiny: islandsRules.every("#.", nil, [][2]int{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 2}, {1, 4}}...),
	Cases: slices.Concat([]Case{
		islandsRules.drawn("one-cell", "."),
		islandsRules.drawn("no-land", "###/###"),
		islandsRules.drawn("larger-first", "..#."),
		islandsRules.drawn("single-column", "./#/./."),
		islandsRules.drawn("diagonal-is-apart", ".#./#.#/.#."),
		islandsRules.drawn("needs-up", ".#./..."),
		islandsRules.drawn("needs-left", "#./.."),
		islandsRules.drawn("ring", ".../.#./..."),
		islandsRules.drawn("ten-sorts-after-two", "...../...../#####/..#.."),
		islandsRules.drawn("three-islands", "..##./.###./##.#./####."),
	}, randomCases(randomIslands, 30, 3), randomCases(randomIslands, 150, 2), []Case{
		islandsRules.open("wide-1x100", 1, 100),
		islandsRules.open("tall-100x1", 100, 1),
		islandsRules.open("all-land-20x20", 20, 20),
		seeded("largest-random", func(rng *rand.Rand) Input { return islandsRules.scatter(rng, 100, 100, 0.45) }),
		{"largest-checkerboard", func() Input {
			g := islandsRules.filled(100, 100, floor)
			for i := range g.cells {
				g.cells[i] = ".#"[(i/100+i)%2]
			}
			return g
		}},
		{"largest-snake", func() Input { return islandsRules.snake(100, 100) }},
		islandsRules.open("largest-all-land", 100, 100),
	}),
}

func randomIslands(rng *rand.Rand, size int) Input {
	rows, cols := islandsRules.shape(rng, size)
	return islandsRules.scatter(rng, rows, cols, 0.25+0.35*rng.Float64())
}
