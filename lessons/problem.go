package lessons

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/internal/folder"
	"github.com/mazebook/mazebook/lessons/judge"
)

// A Problem is something that the judge can judge, as one language states it.
type Problem struct {
	ID    string
	Title string // plain text; the id if there is no statement
	// Topic and Level are the statement's, or "" and 0. Levels go from 1 to 3.
	Topic string
	Level int
	// Statement is prose and listings. Its headings are paragraphs of class "part".
	Statement []Block
	// Samples are the few inputs to show with the statement. It is never empty.
	Samples []Input
	// Shape is the text of the problem's shape.txt, or "".
	Shape string
	// Pairs are the problem's files: every sample, and its answer.
	Pairs []judge.Pair
	// Rules has the shape again, and the folder's programs.
	Rules judge.Rules
	// Own is true unless the pairs are just those of a built-in problem, which a
	// judge knows without being given them.
	Own bool
}

// Answer returns the right output for stdin, if it is one of the problem's pairs.
func (p *Problem) Answer(stdin string) (string, bool) {
	i := slices.IndexFunc(p.Pairs, func(pair judge.Pair) bool { return pair.Stdin == stdin })
	if i < 0 {
		return "", false
	}
	return p.Pairs[i].Want, true
}

// LoadProblem reads one problem's folder, which needs no book around it, as a
// request that lacks only its program. The faults name files in that folder.
func LoadProblem(fsys fs.FS) (req judge.Request, faults, warnings Faults, err error) {
	f := folder.New(fsys, faults.add, warnings.add)
	if err := f.Check(); err != nil {
		return req, nil, nil, fmt.Errorf("cannot read the problem's folder: %w", err)
	}
	req.Cases, req.Rules = f.Problem()
	return req, faults, warnings, nil
}

// problem returns a problem in one language, or nil if the judge has none of that id.
func (l *loader) problem(id, lang string) *Problem {
	if i := slices.IndexFunc(l.Problems[lang], func(p *Problem) bool { return p.ID == id }); i >= 0 {
		return l.Problems[lang][i]
	}
	builtIn := folder.BuiltInPairs()[id]
	p := &Problem{ID: id, Title: id, Shape: l.shapes[id], Pairs: l.Pairs[id], Rules: l.Rules[id]}
	if len(p.Pairs) == 0 {
		p.Pairs, p.Rules = builtIn, folder.BuiltInRules()[id]
	}
	if len(p.Pairs) == 0 {
		return nil
	}
	p.Own = !slices.Equal(p.Pairs, builtIn) || p.Rules.Reference+p.Rules.Checker != "" || !slices.Contains(judge.Judge{}.Problems(), id)
	if p.Own {
		l.Pairs[id], l.Rules[id] = p.Pairs, p.Rules
	}
	if l.loadStatement(p, lang); len(p.Samples) == 0 {
		p.chooseSamples()
	}
	l.Problems[lang] = append(l.Problems[lang], p)
	return p
}

// loadStatement prefers the book's own folder to the embedded one, and then lang to the other language.
func (l *loader) loadStatement(p *Problem, lang string) {
	for _, f := range []*folder.Folder{l.folder, folder.New(content.FS, l.Faults.add, l.Warnings.add)} {
		for _, written := range append([]string{lang}, languages...) {
			file := "problems/" + p.ID + "/statement." + written + ".md"
			if !f.Has(file) {
				continue
			}
			// Its links are written from its own folder, and shown from the language's.
			d := l.parse(f, &Page{Lang: lang, Name: p.ID, File: file, Path: lang + "/" + p.ID + ".html"}, false)
			if d.doc.Title != "" || d.doc.Top != nil {
				p.Title = d.Title
			}
			p.Topic, p.Level = d.doc.Topic, slices.Index([]string{"1", "2", "3"}, d.doc.Level)+1
			if p.Level == 0 && d.doc.Level != "" {
				l.Warnings.add(file, 1, "the level %q is ignored: it must be 1, 2 or 3", d.doc.Level)
			}
			d.doc.FlattenHeadings()
			d.anchors = nil
			if f == l.folder || slices.Equal(p.Pairs, folder.BuiltInPairs()[p.ID]) {
				l.nameSamples(p, d)
			}
			l.statements = append(l.statements, func() {
				l.resolveLinks(d)
				d.finish()
				p.Statement = d.Blocks
			})
			return
		}
	}
}

func (l *loader) nameSamples(p *Problem, statement *draft) {
	for _, name := range strings.Fields(strings.ReplaceAll(statement.doc.Samples, ",", " ")) {
		if i := slices.IndexFunc(p.Pairs, func(pair judge.Pair) bool { return pair.Name == name }); i >= 0 {
			p.addSample(p.Pairs[i])
		} else {
			l.Faults.add(statement.File, 1, "unknown sample %q: there is no %s.in and %s.out beside the statement", name, name, name)
		}
	}
}

// chooseSamples takes the first few pairs that are small enough to read, or else the smallest.
func (p *Problem) chooseSamples() {
	const most, smallBytes = 3, 300
	for _, pair := range p.Pairs {
		if len(pair.Stdin) <= smallBytes && len(p.Samples) < most {
			p.addSample(pair)
		}
	}
	if len(p.Samples) == 0 {
		p.addSample(slices.MinFunc(p.Pairs, func(a, b judge.Pair) int { return len(a.Stdin) - len(b.Stdin) }))
	}
}

func (p *Problem) addSample(pair judge.Pair) {
	p.Samples = append(p.Samples, Input{p.ID + "/" + pair.Name, pair.Stdin, p.Shape})
}

// problemIDs returns the folder's problems and those that any cell names, in no order.
func (l *loader) problemIDs() []string {
	ids := slices.Collect(maps.Keys(l.Pairs))
	for _, problems := range l.Problems {
		for _, p := range problems {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// finishProblems gives every language all the book's problems, in the judge's
// order, and renders their statements.
func (l *loader) finishProblems() {
	ids := l.problemIDs()
	for _, lang := range l.Languages {
		var ordered []*Problem
		for _, id := range (judge.Judge{Pairs: l.Pairs}).Problems() {
			if slices.Contains(ids, id) {
				ordered = append(ordered, l.problem(id, lang))
			}
		}
		l.Problems[lang] = ordered
	}
	for _, render := range l.statements {
		render()
	}
}
