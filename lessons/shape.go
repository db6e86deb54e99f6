package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// CheckInput returns nil if the input keeps every rule of the shape. The error
// names the line that cannot be read or does not fit, in lang, "ko" or "en".
func CheckInput(shapeText, input, lang string) error {
	subject, inputSubject := "shape", "input"
	if lang == "ko" {
		subject, inputSubject = "입력 형식", "입력"
	}
	s, err := shape.Parse(shapeText)
	if err == nil {
		subject = inputSubject
		_, err = s.Read(input)
	}
	if fault, ok := errors.AsType[*shape.Error](err); ok {
		return fmt.Errorf("%s: %s", subject, fault.In(lang))
	}
	return err
}

// settleShape gives a cell and each of its inputs a shape: the one that the
// fence names, or else its problem's, or else that of a sample's own folder.
func (r *fenceReader) settleShape(cell *Cell) {
	if _, known := r.shapes[cell.shapeName]; cell.shapeName != "" && !known {
		r.fault(cell.Line, "unknown shape %q; the shapes are %s, and any folder problems/ID or samples/ID with a shape.txt",
			cell.shapeName, strings.Join(r.shapes.Names(), ", "))
	}
	cell.Shape = r.statedShape(cell)
	for _, input := range cell.Inputs {
		cell.Shape = cmp.Or(cell.Shape, input.Shape)
	}
	cell.Inputs = slices.Clone(cell.Inputs) // they may be a problem's samples
	for i, input := range cell.Inputs {
		cell.Inputs[i] = r.withShape(cell.Line, cell, input)
	}
}

func (r *fenceReader) statedShape(cell *Cell) string {
	return r.shapes[cmp.Or(cell.shapeName, cell.problem)]
}

// withShape returns an input as cell takes it. The fence that asks is at line.
func (r *fenceReader) withShape(line int, cell *Cell, input Input) Input {
	if input.Name == "" {
		input.Shape = cmp.Or(cell.Shape, input.Shape)
	}
	input.Shape = cmp.Or(r.statedShape(cell), input.Shape)
	// Only shape= is checked: a lesson may show what a program does with a wrong input.
	if s, err := shape.Parse(r.shapes[cell.shapeName]); err == nil && input.Text != "" {
		if _, err := s.ReadLoosely(input.Text); err != nil {
			r.fault(line, "the input %s does not fit the shape %s of cell %s: %v", cmp.Or(input.Name, "fence"), cell.shapeName, cell.ID, err)
		}
	}
	return input
}

// shapeOf returns the shape of one of c's inputs, or else c's own.
func (c *Cell) shapeOf(stdin string) string {
	if i := slices.IndexFunc(c.Inputs, func(input Input) bool { return input.Text == stdin }); i >= 0 {
		return c.Inputs[i].Shape
	}
	return c.Shape
}
