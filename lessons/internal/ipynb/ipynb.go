// Package ipynb turns a Jupyter notebook (nbformat 4) into a lesson's Markdown,
// and remembers where in the notebook each line came from.
package ipynb

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/textfile"
)

// A Lesson is a converted notebook.
type Lesson struct {
	Markdown string
	// Origins has one entry for each line of Markdown.
	Origins []Origin
	// Images holds the attachments and the pictures among the outputs, by their path from the notebook.
	Images map[string][]byte
	// Warnings are by line of Markdown, from 1.
	Warnings map[int]string
}

// An Origin is a place in the notebook.
type Origin struct {
	Line, Cell int  // of the file and among its cells, from 1
	Runs       bool // a Go cell, rather than prose that may hold a listing
}

// An Error says why a file is no notebook that can be read.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// text is a string, which Jupyter may store as a list of lines.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = text(strings.Join(lines, ""))
	return nil
}

// A bundle has one thing in several media types.
type bundle map[string]json.RawMessage

func (b bundle) get(mediaType string) string {
	var t text
	_ = json.Unmarshal(b[mediaType], &t) // a type that is missing, or is not text, is not shown
	return string(t)
}

type notebook struct {
	Nbformat int
	Cells    []cell
	Metadata struct {
		Title        any
		Kernelspec   struct{ Language string }
		LanguageInfo struct{ Name string } `json:"language_info"`
	}
}

type cell struct {
	Type        string `json:"cell_type"`
	ID          string
	Source      text
	Attachments map[string]bundle
	Outputs     []struct {
		Text          text
		Data          bundle
		Ename, Evalue string
	}
	// Mazebook's own notebook exports these.
	Metadata struct {
		Mazebook struct {
			ID, Show, Call string
			Uses           *[]string
			Draft          struct{ Stdin *string }
		}
	}
}

// Convert reads clean text. Images are put in the folder imageDir.
func Convert(source, imageDir string) (*Lesson, *Error) {
	var n notebook
	err := json.Unmarshal([]byte(source), &n)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &Error{1 + strings.Count(source[:max(bad.Offset-1, 0)], "\n"), "this notebook is not JSON: " + bad.Error()}
	}
	switch {
	case n.Nbformat == 0:
		return nil, &Error{1, "this is not a Jupyter notebook: it has no nbformat"}
	case n.Nbformat != 4:
		return nil, &Error{1, fmt.Sprintf("this notebook is nbformat %d; open it in Jupyter and save it as version 4", n.Nbformat)}
	case err != nil:
		return nil, &Error{1, "this notebook is damaged: " + strings.TrimPrefix(err.Error(), "json: ")}
	}
	w := &writer{Lesson: &Lesson{Images: map[string][]byte{}, Warnings: map[int]string{}}, imageDir: imageDir, at: Origin{Line: 1, Cell: 1}}
	w.language = strings.ToLower(cmp.Or(n.Metadata.Kernelspec.Language, n.Metadata.LanguageInfo.Name, "go"))
	hasFront := len(n.Cells) > 0 && n.Cells[0].Type != "code" && strings.HasPrefix(string(n.Cells[0].Source), "---\n")
	if title, _ := n.Metadata.Title.(string); title != "" && !hasFront {
		w.write(fmt.Sprintf("---\ntitle: %q\n---", title))
	}
	places := sourcePlaces(source)
	for i, c := range n.Cells {
		if w.at, w.spread = (Origin{Line: 1, Cell: i + 1}), false; len(places) == len(n.Cells) {
			w.at.Line, w.spread = places[i].line, places[i].spread
		}
		switch source := w.clean(c.Source); {
		case strings.TrimSpace(source) == "":
		case c.Type == "markdown" || i == 0 && hasFront:
			w.writeSource(w.attach(source, c.Attachments))
			w.write("")
		case c.Type != "code":
			w.fence("text", source)
		case w.language == "go" || w.language == "golang":
			w.goCell(c, source)
		default:
			w.foreignCell(c, source)
		}
	}
	w.Markdown = w.out.String()
	return w.Lesson, nil
}

// A place is where a cell's source starts in the file.
type place struct {
	line   int
	spread bool // each of its lines has a line of the file, as Jupyter writes them
}

// sourcePlaces finds each "source" key that is a cell's, by its depth.
func sourcePlaces(source string) (places []place) {
	decoder := json.NewDecoder(strings.NewReader(source))
	depth, line, counted := 0, 1, 0
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		case "source":
			offset := int(decoder.InputOffset())
			if rest := source[offset:]; depth == 3 && strings.HasPrefix(rest, ":") {
				line, counted = line+strings.Count(source[counted:offset], "\n"), offset
				places = append(places, place{line, strings.HasPrefix(rest, ": [\n")})
			}
		}
	}
	return places
}

type writer struct {
	*Lesson
	out                strings.Builder
	imageDir, language string
	at                 Origin
	spread             bool

	stdin        string // a cell with no input has that of the cell before it
	toldLanguage bool
}

func (w *writer) write(lines string) {
	for line := range strings.SplitSeq(lines, "\n") {
		w.out.WriteString(line + "\n")
		w.Origins = append(w.Origins, w.at)
	}
}

// writeSource is like write for the cell's own lines, which have their own places.
func (w *writer) writeSource(source string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(source, "\n"), "\n") {
		if w.spread {
			w.at.Line++
		}
		w.write(line)
	}
}

// warn is about the line that is written next.
func (w *writer) warn(message string) { w.Warnings[len(w.Origins)+1] = message }

var terminalCode = regexp.MustCompile("\x1b\\[[0-9;]*[a-zA-Z]|[\x00-\x08\x0b\x0c\x0e-\x1f]")

// clean does for text that JSON had escaped what was done for the file.
func (w *writer) clean(t text) string {
	clean, err := textfile.Clean(terminalCode.ReplaceAll([]byte(t), nil))
	if err != nil {
		w.warn("this text is left out: " + err.Error())
		w.write("")
	}
	return clean
}

func marksAround(body string) string {
	marks := "```"
	for strings.Contains(body, marks) {
		marks += marks
	}
	return marks
}

func (w *writer) fence(info, body string) {
	marks := marksAround(body)
	w.write(marks + info + "\n" + strings.TrimSuffix(body, "\n") + "\n" + marks + "\n")
}

func (w *writer) sourceFence(info, source string) {
	marks := marksAround(source)
	w.write(marks + info)
	w.writeSource(source)
	w.write(marks + "\n")
}

var (
	// command matches a comment or a literal, in which nothing is a command, or else a command of gonb's.
	command = regexp.MustCompile(`(?m)/\*[\s\S]*?\*/|` + "`[^`]*`" + `|^[%!](?:.*\\\n)*.*|//.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	// After one of these, such as %%bash, the cell is not Go.
	cellMagic = regexp.MustCompile(`^\s*%%[a-z]`)
	statuses  = []string{"compile_error", "unsupported", "runtime_error", "time_limit", "memory_limit", "output_limit"}
)

// goCell leaves out the stored outputs, since the builder runs the cell.
func (w *writer) goCell(c cell, source string) {
	var commands []string
	code := command.ReplaceAllStringFunc(source, func(found string) string {
		// In a cell that Mazebook wrote, a line such as !found is Go.
		if found[0] != '%' && (found[0] != '!' || c.Metadata.Mazebook.ID != "") {
			return found
		}
		// These start the statements, which need no mark here.
		if found := strings.TrimSpace(found); found != "%%" && found != "%main" {
			commands = append(commands, found)
		}
		return strings.Repeat("\n", strings.Count(found, "\n"))
	})
	if cellMagic.MatchString(source) || strings.TrimSpace(code) == "" {
		w.warn("this cell has commands for Jupyter and no Go, so it is a listing")
		w.sourceFence("text", source)
		return
	}
	if len(commands) > 0 {
		w.warn(fmt.Sprintf("%q is a command for Jupyter, and is left out", commands[0]))
	}
	own := c.Metadata.Mazebook
	info := "go"
	option := func(name, value string) {
		if value != "" && !strings.ContainsAny(value, " `\n") {
			info += " " + name + "=" + value
		}
	}
	id := cmp.Or(own.ID, c.ID)
	if !fence.IsID(id) {
		id = fmt.Sprint("in", w.at.Cell)
	}
	option("id", id)
	if own.Uses != nil {
		option("uses", strings.Join(*own.Uses, ","))
	} else {
		info += " above"
	}
	option("show", own.Show)
	option("call", own.Call)
	for _, output := range c.Outputs {
		if slices.Contains(statuses, output.Ename) {
			option("expect", output.Ename)
		}
	}
	w.at.Runs = true
	body := strings.TrimLeft(code, "\n")
	if w.spread {
		w.at.Line += len(code) - len(body)
	}
	w.sourceFence(info, body)
	if own.Draft.Stdin != nil {
		w.stdin = w.clean(text(*own.Draft.Stdin))
	}
	if w.stdin != "" {
		w.fence("input", w.stdin)
	}
}

// foreignCell shows code that cannot be run, with what the notebook says that it printed.
func (w *writer) foreignCell(c cell, source string) {
	if !w.toldLanguage {
		w.toldLanguage = true
		w.warn(fmt.Sprintf("this notebook is in %q, so its cells are listings and its saved outputs are shown unchecked", w.language))
	}
	w.sourceFence(strings.Trim(w.language, "`\n"), source)
	for i, output := range c.Outputs {
		printed := cmp.Or(string(output.Text), output.Data.get("text/plain"))
		if output.Ename != "" {
			printed = output.Ename + ": " + output.Evalue
		}
		if link := w.image(fmt.Sprint("output-", i+1), output.Data); link != "" {
			w.write("![](" + link + ")\n")
		} else if prose := cmp.Or(output.Data.get("text/markdown"), output.Data.get("text/latex")); prose != "" {
			w.write(w.clean(text(prose)) + "\n")
		} else if printed = w.clean(text(printed)); strings.TrimSpace(printed) != "" {
			w.fence("text", printed)
		} else if len(output.Data) > 0 {
			w.warn("an output of this cell is neither text nor a picture, and is left out")
			w.write("")
		}
	}
}

// attach points a cell's links to its attachments at files.
func (w *writer) attach(source string, attachments map[string]bundle) string {
	names := slices.Sorted(maps.Keys(attachments))
	for i, name := range slices.Backward(names) { // a.png2 before a.png
		if link := w.image(fmt.Sprint("image-", i+1), attachments[name]); link != "" {
			source = strings.NewReplacer("attachment:"+name, link, "attachment:"+url.PathEscape(name), link).Replace(source)
		}
	}
	return source
}

// image keeps the picture in b and returns a link to it, or "" if it has none.
func (w *writer) image(name string, b bundle) string {
	for _, kind := range []string{"png", "jpeg", "gif", "webp"} {
		encoded := bytes.Join(bytes.Fields([]byte(b.get("image/"+kind))), nil)
		if data, err := base64.StdEncoding.AppendDecode(nil, encoded); err == nil && len(data) > 0 {
			file := fmt.Sprintf("%d-%s.%s", w.at.Cell, name, kind)
			w.Images[w.imageDir+"/"+file] = data
			return url.PathEscape(w.imageDir) + "/" + file
		}
	}
	return ""
}
