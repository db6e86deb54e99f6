// Package note renders what a reader writes in a notebook, as a lesson's prose is rendered.
package note

import (
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
)

// The limits of one request, in bytes of all its notes and in notes.
const (
	MaxBytes = 256 << 10
	MaxNotes = 100
)

// Schemes are those that a link may have, in a lesson or a note.
var Schemes = []string{"https", "http", "ftp", "mailto"}

// RenderAll returns each note's HTML. It fails only if they are over a limit.
func RenderAll(notes []string, lang string) ([]string, error) {
	if size := len(strings.Join(notes, "")); size > MaxBytes || len(notes) > MaxNotes {
		return nil, fmt.Errorf("%d notes of %d bytes are too much: the limits are %d and %d", len(notes), size, MaxNotes, MaxBytes)
	}
	rendered := make([]string, len(notes))
	for i, text := range notes {
		rendered[i] = render(text, lang)
	}
	return rendered, nil
}

func render(text, lang string) string {
	// Under a title of ours, a note's first lines are read neither as a title nor as front matter.
	doc := markdown.Parse("# note\n\n" + text)
	if doc.Top == nil { // the parser gave up on it
		return listing("", text)
	}
	doc.Lang = lang
	for _, link := range doc.Links {
		switch {
		case !harmless(link.Dest):
			doc.Unlink(link)
		case link.Image: // a note has no files, and may come from a stranger
			doc.LinkToImage(link, link.Dest)
		}
	}
	var out strings.Builder
	for i, piece := range doc.Render() {
		out.WriteString(piece)
		if i < len(doc.Code) {
			out.WriteString(listing(doc.Code[i].Info, doc.Code[i].Text))
		}
	}
	return out.String()
}

func harmless(dest string) bool {
	u, err := url.Parse(dest)
	return err == nil && (slices.Contains(Schemes, u.Scheme) || u.Scheme == "" && !strings.HasPrefix(dest, "/"))
}

// listing marks code for the page's typesetter to colour.
func listing(info, code string) string {
	text := html.EscapeString(code)
	if lang, _, _ := strings.Cut(strings.ToLower(info), " "); lang != "" && lang != "text" {
		text = `<span data-syntax="` + html.EscapeString(lang) + `">` + text + "</span>"
	}
	return `<pre class="listing" tabindex="0"><code>` + text + "</code></pre>\n"
}
