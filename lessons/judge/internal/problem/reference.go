package problem

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/content/problems"
	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// A reference is what a built-in problem has besides its shape.
type reference struct {
	id     string
	counts Unit
	// graph is set if the answer is the length of a route, and answer if it is not.
	graph  func(grid) graph
	answer func(grid) string
	// allows, if set, holds a rule that the shape cannot say.
	allows func(grid) bool
	// work, if set, gives the states of a grid that has more or fewer than cells.
	work func(grid) int
	// reset is the work of each case after the first.
	reset int

	shape *shape.Shape
}

// tinyInputs takes in every maze of ten cells, which show every stack order and
// the lack of any one direction, and every pair of squares on a board of 4x4.
const tinyInputs = 256

// problem joins the reference to its shape and its fixed cases.
func (r *reference) problem(cases ...[]Case) *Problem {
	r.shape = must(shape.Parse(string(must(fs.ReadFile(problems.Shapes, r.id+"/shape.txt")))))
	tiny := sync.OnceValue(r.tiny)
	return &Problem{
		ID: r.id, Shape: r.shape, Counts: r.counts, Cases: slices.Concat(cases...), Parse: r.parse, Random: r.random,
		Tiny: func(yield func(Input) bool) { slices.Values(tiny())(yield) },
	}
}

// must is for the built-in shapes and cases, which the tests all go through.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// parse does not mind where lines break, as no program that scans words does.
func (r *reference) parse(text string) (Input, error) {
	read, err := r.shape.ReadLoosely(text)
	if err == nil {
		err = read.Check()
	}
	if err != nil {
		return nil, err
	}
	if in := r.ofInput(read); in.allowed() {
		return in, nil
	}
	return nil, errors.New("the reference solver refuses the input")
}

// tiny puts the shortest routes of each size first, as they show a fault most plainly.
func (r *reference) tiny() (inputs []Input) {
	type ranked struct {
		Input
		size, route int
	}
	var list []ranked
	for _, input := range r.shape.Tiny(tinyInputs, func(in *shape.Input) bool { return r.ofInput(in).allowed() }) {
		in := r.ofInput(input)
		list = append(list, ranked{in, in.Size(), len(in.Draw().Route)})
	}
	slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Or(a.size-b.size, a.route-b.route) })
	for _, in := range list {
		inputs = append(inputs, in.Input)
	}
	return inputs
}

func (r *reference) random(rng *rand.Rand, size int) Input {
	for {
		if in := r.ofInput(must(r.shape.Random(rng, size))); in.allowed() {
			return in
		}
	}
}

// A shaped is an input of a built-in problem.
type shaped struct {
	*reference
	// grids has one for each case.
	grids []grid
	// input is made on each call for a drawn case, which may be large, and skipped.
	input func() *shape.Input
}

func (r *reference) ofInput(input *shape.Input) shaped {
	in := shaped{reference: r, input: func() *shape.Input { return input }}
	for _, b := range must(input.Boards()) {
		in.grids = append(in.grids, gridOf(r.shape, b))
	}
	return in
}

func (r *reference) ofGrid(g grid) shaped {
	return shaped{r, []grid{g}, func() *shape.Input { return r.shape.FromPicture(g.picture()) }}
}

func (in shaped) allowed() bool { return in.allows == nil || in.allows(in.grids[0]) }

func (in shaped) String() string { return in.input().String() }
func (in shaped) Size() int      { return in.input().Size() }

func (in shaped) Answer() string {
	var b strings.Builder
	for _, g := range in.grids {
		if in.graph != nil {
			b.WriteString(in.graph(g).answer(in.counts))
		} else {
			b.WriteString(in.answer(g))
		}
	}
	return b.String()
}

func (in shaped) Work() int {
	work := (len(in.grids) - 1) * in.reset
	for _, g := range in.grids {
		if in.work != nil {
			work += in.work(g)
		} else {
			work += len(g.cells)
		}
	}
	return work
}

func (in shaped) Smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		whole := in.input()
		size, route := whole.Size(), len(in.Draw().Route)
		for input := range whole.Smaller() {
			smaller := in.ofInput(input)
			// Lower numbers are not worth a longer route.
			if len(in.grids) == 1 && input.Size() == size && route > 0 && len(smaller.Draw().Route) > route {
				continue
			}
			if smaller.allowed() && !yield(smaller) {
				return
			}
		}
	}
}

func (in shaped) Parts() (parts []Input) {
	if len(in.grids) == 1 {
		return []Input{in}
	}
	for _, input := range in.input().Cases() {
		parts = append(parts, in.ofInput(input))
	}
	return parts
}

func (in shaped) Draw() (d Drawing) {
	g := in.grids[0]
	if max(g.rows, g.cols) <= maxDrawnSide {
		d = DrawingOf(in.shape, must(in.input().Boards())[0])
	}
	if in.graph != nil {
		d.Route = in.graph(g).route()
	}
	return d
}
