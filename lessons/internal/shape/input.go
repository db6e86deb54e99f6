package shape

import (
	"slices"
	"strconv"
	"strings"
)

// An Input is the values of one input, laid out as its shape's rules are.
type Input struct {
	shape *Shape
	parts []part
}

// A part is what an input has for one rule.
type part struct {
	*rule
	// numbers are a line's or a list's.
	numbers []int
	// cells are a grid's, a matrix's or a word's, floor by floor and row by row.
	// A word is one row.
	cells                []string
	height, width, depth int
	// edges hold two nodes, as the input names them, and a weight.
	edges [][3]int
	// rounds has the parts of each time through a repeat.
	rounds [][]part
}

// cellAt returns the index in cells of a row, a column and a floor.
func (p *part) cellAt(at [3]int) int { return (at[2]*p.height+at[0])*p.width + at[1] }

// Clone returns a copy that shares nothing that an edit changes.
func (in *Input) Clone() *Input { return &Input{in.shape, cloneParts(in.parts)} }

func cloneParts(parts []part) []part {
	parts = slices.Clone(parts)
	for i := range parts {
		p := &parts[i]
		p.numbers, p.cells, p.edges, p.rounds = slices.Clone(p.numbers), slices.Clone(p.cells), slices.Clone(p.edges), slices.Clone(p.rounds)
		for j, round := range p.rounds {
			p.rounds[j] = cloneParts(round)
		}
	}
	return parts
}

// walk visits every part in the order of the text, a repeat before its rounds.
// The scope has the numbers before the part, and those of the part itself.
func (in *Input) walk(visit func(*part, scope)) { walk(in.parts, scope{}, visit) }

func walk(parts []part, sc scope, visit func(*part, scope)) {
	for i := range parts {
		p := &parts[i]
		p.bind(sc)
		visit(p, sc)
		p.bind(sc) // visit may have changed them
		for _, round := range p.rounds {
			walk(round, sc, visit)
		}
	}
}

func (p *part) bind(sc scope) {
	for i, name := range p.names {
		sc[name] = p.numbers[i]
	}
}

// String returns the text that a program reads.
func (in *Input) String() string {
	if in.shape.Call() != "" {
		return in.arguments()
	}
	return in.lines()
}

func (in *Input) lines() string {
	var b strings.Builder
	writeNumbers := func(numbers []int) {
		for i, n := range numbers {
			if i > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(strconv.Itoa(n))
		}
		b.WriteByte('\n')
	}
	in.walk(func(p *part, _ scope) {
		switch p.form {
		case numbersForm, listForm:
			writeNumbers(p.numbers)
		case edgesForm:
			for _, edge := range p.edges {
				writeNumbers(edge[:p.edgeWords()])
			}
		case wordForm, gridForm, matrixForm:
			for row := range p.height * p.depth {
				for i, cell := range p.cells[row*p.width:][:p.width] {
					if p.spaced && i > 0 {
						b.WriteByte(' ')
					}
					b.WriteString(cell)
				}
				b.WriteByte('\n')
			}
		}
	})
	return b.String()
}

func (r *rule) edgeWords() int {
	if r.weighted {
		return 3
	}
	return 2
}

// Check returns what [Shape.Read] would say of the input's lines. A call's
// arguments would not do: they lack the counts, which may be what is wrong.
func (in *Input) Check() error {
	if _, err := in.shape.readLines(linesOf(in.lines()), true); err != nil {
		return err
	}
	return nil
}
