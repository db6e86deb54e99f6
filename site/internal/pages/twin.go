package pages

import (
	"html/template"

	"github.com/mazebook/mazebook/lessons"
)

var twinNames = map[string]string{"python": "Python", "java": "Java", "cpp": "C++"}

// A twinsView is a program's tabs, for the "twin-tabs" and "twins" templates.
type twinsView struct {
	language
	ID    string // of the cell
	Twins []twinView
}

type twinView struct {
	Syntax, Name string
	Code         template.HTML
	Trap         []block
}

// twins returns nil for a program that has none.
func (l language) twins(cell *lessons.Cell) *twinsView {
	if len(cell.Twins) == 0 {
		return nil
	}
	v := &twinsView{language: l, ID: cell.ID}
	for _, twin := range cell.Twins {
		v.Twins = append(v.Twins, twinView{twin.Lang, twinNames[twin.Lang], highlight(twin.Lang, twin.Source), proseBlocks(twin.Trap)})
	}
	return v
}
