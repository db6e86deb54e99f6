package lessons

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/gocode"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/run"
)

// cellAnchor and a cell's id make the anchor that links use for it.
const cellAnchor = "cell-"

// readCell makes a cell of a go fence, and adds it to the page.
func (r *fenceReader) readCell(code markdown.Code, options []string) *Cell {
	o, faults := fence.ReadCell(options)
	for _, fault := range faults {
		r.fault(code.Line, "%s", fault)
	}
	cell := &Cell{
		ID: o.ID, Line: code.Line, Source: code.Text, Expect: cmp.Or(o.Expect, run.OK), Trace: o.Trace, Above: o.Above, Call: o.Call, Show: o.Show,
		problem: o.Problem, shapeName: o.Shape, answer: o.Answer, broken: o.Expect == "",
	}
	if r.setUses(cell, o.Uses); cell.Above {
		cell.Uses = slices.Clone(r.page.Cells)
	}
	for _, name := range o.Inputs {
		if input, ok := r.sample(cell.Line, name); ok {
			cell.Inputs = append(cell.Inputs, input)
		} else {
			cell.broken = true
		}
	}
	if cell.ID == "" {
		cell.ID = r.idFromCode(cell.Source)
	}
	if first := r.cells[cell.ID]; first != nil {
		r.fault(cell.Line, "repeated id %q: the cell at line %d has it too", cell.ID, first.Line)
	} else {
		if r.page.anchors[cellAnchor+cell.ID] {
			r.fault(cell.Line, "repeated id: a heading has this cell's anchor, #%s%s", cellAnchor, cell.ID)
		}
		r.cells[cell.ID], r.page.anchors[cellAnchor+cell.ID] = cell, true
	}
	r.page.Cells = append(r.page.Cells, cell)
	return cell
}

// idFromCode gives an id that lasts while prose, comments and other cells change.
func (r *fenceReader) idFromCode(source string) string {
	sum := sha256.Sum256([]byte(gocode.Bare(source)))
	id := fmt.Sprintf("c%x", sum[:4])
	if r.unnamed[id]++; r.unnamed[id] > 1 {
		return fmt.Sprintf("%s-%d", id, r.unnamed[id])
	}
	return id
}

func (r *fenceReader) setUses(cell *Cell, ids []string) {
	for _, id := range ids {
		used := r.cells[id]
		if used == nil {
			r.fault(cell.Line, "unknown id %q in uses: no earlier cell of this lesson has it", id)
			cell.broken = true
			continue
		}
		if cell.Uses = append(cell.Uses, used); !used.Above {
			cell.Uses = append(cell.Uses, used.Uses...)
		}
		cell.broken = cell.broken || used.broken
	}
	slices.SortFunc(cell.Uses, func(a, b *Cell) int { return cmp.Compare(a.Line, b.Line) })
	cell.Uses = slices.Compact(cell.Uses)
}

// sample returns the sample that a fence names, or records that there is none.
func (r *fenceReader) sample(line int, name string) (Input, bool) {
	text, ok := r.samples[name]
	if !ok {
		r.fault(line, "unknown sample %q; %s", name, r.samples.Advice(name))
	}
	return Input{name, text, r.shapes[name]}, ok
}
