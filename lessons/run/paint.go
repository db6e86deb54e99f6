package run

import "github.com/mazebook/mazebook/lessons/internal/shape"

type (
	// A PaintRequest has a shape, an input and perhaps an edit to one of its grids.
	PaintRequest = shape.PaintRequest
	// A Painting is an input laid out for a page's painter.
	Painting = shape.Painting
)

// Paint reads an input by its shape for the painter. It runs no program.
func Paint(req PaintRequest) Painting { return shape.Paint(req) }
