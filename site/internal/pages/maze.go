package pages

import "image"

var coverMaze = []string{
	"...#.........",
	".#.#.###.#.#.",
	".#...#...#.#.",
	".###.#.###...",
	"...#...#...##",
	"##.#.###.#...",
	"...#.#...###.",
	".###.#.###...",
	".......#...#.",
}

// The measures of the "maze" template, in SVG units.
const (
	squareSize = 32
	mazeBorder = 8
)

type mazePicture struct {
	language
	Width, Height  int
	Columns, Moves int
	Squares        []square // row by row
}

type square struct {
	image.Point
	Distance               int
	Depth                  int // Distance as a percentage of the greatest
	Wall, Reached, OnRoute bool
}

// drawMaze searches from the top left to the bottom right, so that the numbers
// on the cover are as true as those in the lessons.
func drawMaze(lang language, rows []string) mazePicture {
	bounds := image.Rect(0, 0, len(rows[0]), len(rows))
	start, goal := bounds.Min, bounds.Max.Sub(image.Pt(1, 1))
	distance := map[image.Point]int{start: 0}
	parent := map[image.Point]image.Point{}
	queue := []image.Point{start}
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		for _, move := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := at.Add(move)
			if _, seen := distance[next]; !seen && next.In(bounds) && rows[next.Y][next.X] == '.' {
				distance[next], parent[next] = distance[at]+1, at
				queue = append(queue, next)
			}
		}
	}
	onRoute := map[image.Point]bool{start: true}
	for at := goal; at != start; at = parent[at] {
		onRoute[at] = true
	}

	picture := mazePicture{
		Width:    bounds.Dx()*squareSize + 2*mazeBorder,
		Height:   bounds.Dy()*squareSize + 2*mazeBorder,
		language: lang,
		Columns:  bounds.Dx(),
		Moves:    distance[goal],
	}
	farthest := distance[queue[len(queue)-1]]
	for y, row := range rows {
		for x, symbol := range row {
			at := image.Pt(x, y)
			d, reached := distance[at]
			picture.Squares = append(picture.Squares, square{at.Mul(squareSize), d, 100 * d / farthest, symbol == '#', reached, onRoute[at]})
		}
	}
	return picture
}
