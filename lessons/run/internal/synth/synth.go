// Package synth makes well-typed programs in the style of the book, to be run
// by both the interpreter and the Go toolchain, and shrinks those that differ.
package synth

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
)

//go:embed prelude.txt
var prelude string

// A Program is a few functions on top of a prelude that all programs share.
// Their names end in a mark, so that many programs fit in one package.
type Program struct{ lines []string }

const mark = "·"

func (p Program) functions(number int) string {
	return strings.ReplaceAll(strings.Join(p.lines, "\n"), mark, fmt.Sprint("_", number)) + "\n"
}

// Source returns the program as a main package.
func (p Program) Source() string {
	return prelude + p.functions(0) + "func main() { defer report(); run_0() }\n"
}

// Bundle returns a main package that runs the program whose index is its input.
func Bundle(programs []Program) string {
	var functions, table strings.Builder
	for i, p := range programs {
		functions.WriteString(p.functions(i))
		fmt.Fprintf(&table, "run_%d, ", i)
	}
	return fmt.Sprintf("%s%sfunc main() { var i int; fmt.Scan(&i); defer report(); []func(){%s}[i]() }\n", prelude, &functions, &table)
}

func (p Program) isValid() bool {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "main.go", p.Source(), parser.SkipObjectResolution)
	if err == nil {
		_, err = (&types.Config{Importer: library.Importer()}).Check("main", fset, []*ast.File{file}, nil)
	}
	return err == nil
}

// Generate returns the same program for the same seed.
func Generate(seed uint64) Program {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		// A few drafts have a constant that overflows.
		if p := (&generator{Rand: random}).program(); p.isValid() {
			return p
		}
	}
}

type variable struct{ name, typ string }

type generator struct {
	*rand.Rand
	scope []variable
	names int
	// calls are statements that call the functions written so far.
	calls  []string
	inLoop bool
	// depth limits expressions, and nesting limits blocks.
	depth, nesting int
	risky          bool
}

func (g *generator) program() Program {
	g.risky = g.IntN(3) == 0
	var text string
	for i := range g.IntN(3) {
		t, name := g.pick(valueTypes), fmt.Sprint("step", i, mark)
		recovery := ""
		if g.risky && g.IntN(2) == 0 {
			recovery = "defer func() { fmt.Println(recover()); «d»++ }(); "
		}
		text += g.fill("func "+name+"(«a:T» «type», «b:*cell» *cell) («c:cell» cell, «d:int» int) { "+recovery+"«{func}» }\n", t)
		g.calls = append(g.calls, "«@cell», «@int» = "+name+"(«"+t+"», «*cell»)")
	}
	text += "func run" + mark + "() {\n" + g.statements(6+g.IntN(6)) + "}"
	return Program{lines(text)}
}

func (g *generator) pick(list []string) string { return list[g.IntN(len(list))] }

var hole = regexp.MustCompile("«[^»]*»")

// fill fills the holes of a template from left to right, with t for T.
func (g *generator) fill(template, t string) string {
	outer, names := len(g.scope), map[string]string{}
	var lasting []variable
	text := hole.ReplaceAllStringFunc(template, func(h string) string {
		h = strings.ReplaceAll(strings.Trim(h, "«»"), "T", t)
		switch {
		case h == "type":
			return t
		case h == "i":
			return g.index()
		case h[0] == '{':
			return g.block(h)
		case h[0] == '$':
			return g.variable(h[1:])
		case h[0] == '@':
			return g.place(h[1:])
		case len(h) > 1 && h[1] != ':' && h[1] != '=':
			return g.expression(h)
		}
		if names[h[:1]] == "" {
			g.names++
			names[h[:1]] = fmt.Sprint(h[:1], g.names)
		}
		if len(h) > 1 {
			declared := variable{names[h[:1]], h[2:]}
			if g.scope = append(g.scope, declared); h[1] == '=' {
				lasting = append(lasting, declared)
			}
		}
		return names[h[:1]]
	})
	g.scope = append(g.scope[:outer], lasting...)
	return text
}

func (g *generator) nested(template string) string {
	g.depth++
	defer func() { g.depth-- }()
	return g.fill(template, g.pick(valueTypes))
}

func (g *generator) variable(t string) string {
	names := slices.Clone(globals[t])
	for _, v := range g.scope {
		if v.typ == t {
			names = append(names, v.name, v.name)
		}
	}
	return g.pick(names)
}

func (g *generator) place(t string) string {
	if places[t] == nil || g.IntN(4) <= g.depth+1 {
		return g.variable(t)
	}
	return g.nested(g.pick(places[t]))
}

func (g *generator) index() string {
	if g.IntN(2) == 0 {
		return fmt.Sprint(g.IntN(4))
	}
	return g.nested("(«int» & 3)")
}

func (g *generator) expression(t string) string {
	switch n := g.IntN(20); {
	case n < 1 && g.depth < 2:
		return g.nested("pick(«bool», «" + t + "», «" + t + "»)")
	case n < 13-4*g.depth:
		return g.nested(g.pick(expressions[t]))
	case n > 15 && literals[t] != nil:
		return g.pick(literals[t])
	}
	return g.place(t)
}

func (g *generator) block(kind string) string {
	defer func(inLoop bool, scope int) {
		g.inLoop, g.scope = inLoop, g.scope[:scope]
		g.nesting--
	}(g.inLoop, len(g.scope))
	g.nesting++
	g.inLoop = kind == "{loop}" || g.inLoop && kind == "{}"
	text := "{\n" + g.statements(1+g.IntN(3))
	if kind == "{func}" {
		return text + "return }"
	}
	return text + "}"
}

func (g *generator) statements(count int) (text string) {
	for range count {
		from := simpleStatements
		switch n := g.IntN(40); {
		case n < 12-5*g.nesting:
			from = compoundStatements
		case n > 37 && g.risky:
			from = riskyStatements
		case n > 33 && g.calls != nil && g.nesting < 2:
			from = g.calls
		case n > 30 && g.inLoop:
			from = []string{"if «bool» { break }", "if «bool» { continue }"}
		case n == 30:
			from = []string{"if «bool» && «bool» { return }"}
		}
		text += g.fill(g.pick(from), g.pick(valueTypes)) + "\n"
	}
	return text
}
