// Package search makes the index that the search dialog loads.
//
// The index is the book's plain text, cut at headings and cells. Matching is
// left to the page, which looks for substrings: Korean joins particles to words
// and spaces compounds freely, so a list of words would miss most of them.
package search

import (
	"cmp"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"strings"

	"github.com/mazebook/mazebook/lessons"
)

// Path is where the index is in the site.
const Path = "assets/search-index.js"

// A page is IndexedPage in src/model/search.ts.
type page struct {
	Lang     string    `json:"lang"`
	URL      string    `json:"url"`
	Title    string    `json:"title"`
	Part     string    `json:"part,omitempty"`
	Passages []passage `json:"passages"`
}

// A passage is the prose of a section, or one piece of code in it.
type passage struct {
	Anchor  string `json:"anchor"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Code    bool   `json:"code,omitempty"`
	// Veil is the cell whose prediction this would give away. The page hides all
	// from that cell to the next heading or cell until the reader has answered.
	Veil string `json:"veil,omitempty"`
}

// Index returns a classic script, the only data that a page can load from
// file://. It needs no cell to have run.
func Index(sources []*lessons.Page) ([]byte, error) {
	pages := make([]page, len(sources))
	for i, source := range sources {
		pages[i] = page{source.Lang, (&url.URL{Path: source.Path}).EscapedPath(), source.Title, "", passages(source)}
		if source.Part != nil {
			pages[i].Part = source.Part.Title[source.Lang]
		}
	}
	data, err := json.Marshal(pages)
	return []byte("window.mazebookIndex=" + string(data) + ";\n"), err
}

// The renderer writes every tag itself, so these meet no stray < or >.
var (
	heading   = regexp.MustCompile(`(?s)<h[1-6] [^>]*data-heading[^>]*>.*?</h[1-6]>`)
	inlineTag = regexp.MustCompile(`</?(?:a|b|i|u|s|code|del|ins|em|strong|kbd|mark|small|span|sub|sup|wbr)\b[^>]*>`)
	blockTag  = regexp.MustCompile(`<[^>]*>`)
)

func plain(markup string) string {
	text := blockTag.ReplaceAllString(inlineTag.ReplaceAllString(markup, ""), " ")
	return strings.Join(strings.Fields(html.UnescapeString(text)), " ")
}

func passages(source *lessons.Page) []passage {
	all := []passage{{Text: source.Summary}}
	section, headings := 0, source.Headings
	veiled := 0 // the passage that takes the prose after a prediction, if it is not 0
	addProse := func(markup string) {
		to := &all[cmp.Or(veiled, section)]
		to.Text = strings.TrimSpace(to.Text + " " + plain(markup))
	}
	addCode := func(anchor, code string) {
		all = append(all, passage{anchor, all[section].Heading, code, true, all[veiled].Veil})
	}
	for _, block := range source.Blocks {
		switch {
		case block.Cell != nil:
			veiled = 0
			for _, asked := range question(block.Cell) {
				addProse(asked.HTML)
			}
			anchor := "cell-" + block.Cell.ID
			if addCode(anchor, block.Cell.Source); block.Cell.Prediction != nil {
				veiled, all = len(all), append(all, passage{Anchor: anchor, Heading: all[section].Heading, Veil: block.Cell.ID})
			}
		case block.Listing != nil:
			addCode(all[section].Anchor, block.Listing.Source)
		case block.Figure != nil:
			addProse(block.Figure.Caption)
		default:
			for i, part := range heading.Split(block.HTML, len(headings)+1) {
				if i > 0 {
					all = append(all, passage{Anchor: headings[0].ID, Heading: headings[0].Text})
					section, veiled, headings = len(all)-1, 0, headings[1:]
				}
				addProse(part)
			}
		}
	}
	return all
}

// question returns what a cell asks of the reader. Hints and solutions are left
// out, or a search would give them away.
func question(cell *lessons.Cell) []lessons.Block {
	switch {
	case cell.Prediction != nil:
		return cell.Prediction.Question
	case cell.Exercise != nil && cell.Exercise.Problem != nil:
		return cell.Exercise.Problem.Statement
	}
	return nil
}
