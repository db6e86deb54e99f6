package compile

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// A Source is a checked program, ready for the compiler.
type Source struct {
	Files []File
	// Sites are the places that the program's notes name by number.
	Sites []check.Place
	// Replays means that the program begins with other cells, whose output is dropped.
	Replays bool
	// Replayed is the checked program's.
	Replayed []string
}

// A File is one cell as a Go file.
type File struct {
	Name, Text string
	// Lines has the reader's place for each line of Text.
	Lines []check.Place
}

// Prepare writes a program out with its calls to package support. It adds no
// line, so the lines of a traceback lead back to the reader's.
func Prepare(p *check.Program) *Source {
	r := &rewriter{Program: p, source: &Source{Replays: p.Replays(), Replayed: p.Replayed}, support: "support", queues: findQueues(p)}
	for slices.ContainsFunc(p.Files, func(file *ast.File) bool { return strings.Contains(p.Text(file), r.support) }) {
		r.support += "_"
	}
	for _, file := range p.Files {
		r.insertions = nil
		r.insert(file.Name.End(), fmt.Sprintf("; import %s %q", r.support, supportPath))
		ast.Inspect(file, r.announce)
		ast.Inspect(file, r.watch)
		r.source.Files = append(r.source.Files, File{
			Name:  p.Fset.File(file.FileStart).Name(),
			Text:  r.apply(file) + "\nvar _ " + r.support + ".Site\n",
			Lines: linePlaces(p, file),
		})
	}
	return r.source
}

func linePlaces(p *check.Program, file *ast.File) (places []check.Place) {
	start := file.FileStart
	for line := range strings.Lines(p.Text(file)) {
		var place check.Place
		if code := strings.TrimLeft(line, " \t"); code != "\n" {
			place = p.Place(start + token.Pos(len(line)-len(code)))
		}
		places, start = append(places, place), start+token.Pos(len(line))
	}
	return places
}

// place returns the reader's place for a line of a file, if it is the reader's.
func (s *Source) place(name string, line int) (check.Place, bool) {
	for _, file := range s.Files {
		if file.Name == name && line >= 1 && line <= len(file.Lines) {
			return file.Lines[line-1], true
		}
	}
	return check.Place{}, false
}

type rewriter struct {
	*check.Program
	source *Source
	// support is a name for package support that the program does not use.
	support    string
	queues     map[types.Object]int
	insertions []insertion
}

// An insertion puts text at a place, over the given number of bytes.
type insertion struct {
	at   token.Pos
	text string
	over int
}

func (r *rewriter) insert(at token.Pos, text string) {
	r.insertions = append(r.insertions, insertion{at: at, text: text})
}

// wrap makes n the last argument of a call, whose text up to n is given, such as "f(1, ".
func (r *rewriter) wrap(n ast.Node, call string) {
	r.insert(n.Pos(), call)
	// Wraps are made from the outside in, so a later one closes first.
	r.insertions = slices.Insert(r.insertions, 0, insertion{at: n.End(), text: ")"})
}

// site returns an expression for the support.Site of a place.
func (r *rewriter) site(pos token.Pos) string {
	r.source.Sites = append(r.source.Sites, r.Place(pos))
	return fmt.Sprintf("%s.Site(%d)", r.support, len(r.source.Sites)-1)
}

func (r *rewriter) apply(file *ast.File) string {
	slices.SortStableFunc(r.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var out strings.Builder
	text, done := r.Text(file), 0
	for _, in := range r.insertions {
		at := int(in.at - file.FileStart)
		out.WriteString(text[done:at] + in.text)
		done = at + in.over
	}
	return out.String() + text[done:]
}
