package pages

import (
	"html/template"

	"github.com/mazebook/mazebook/lessons"
)

// A predictionView is a question and its cell, for the "prediction" template.
type predictionView struct {
	language
	Cell     *cellView
	Question []block
	Choices  []choice
}

type choice struct {
	Text  template.HTML
	Right bool
}

func (l language) prediction(cell *lessons.Cell, results lessons.Results) *predictionView {
	v := &predictionView{language: l, Cell: newCellView(l, cell, results[cell]), Question: proseBlocks(cell.Prediction.Question)}
	for _, c := range cell.Prediction.Choices {
		v.Choices = append(v.Choices, choice{fitProse(c.HTML), c.Right})
	}
	return v
}
