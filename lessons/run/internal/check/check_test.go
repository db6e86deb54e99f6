package check

import (
	"strings"
	"testing"
)

func describe(f Fault) string {
	if f.Unsupported {
		return "unsupported " + f.Place.String() + ": " + f.Message
	}
	return f.Place.String() + ": " + f.Message
}

// checkCells takes the last of the cells between "---" lines as the source, and
// those before it as used cells a, b, c.
func checkCells(cells string) (*Program, []Fault) {
	sources := strings.Split(cells, "\n---\n")
	var uses []Cell
	for i, source := range sources[:len(sources)-1] {
		uses = append(uses, Cell{string(rune('a' + i)), source})
	}
	return Check(sources[len(sources)-1], uses)
}

// assembled pairs cells with their standalone file, white space aside.
var assembled = []struct{ name, cells, want string }{
	{"empty", "", "func main() { }"},
	{"comment only", "// hi", "func main() { // hi }"},
	{"imports inferred", "fmt.Println(bits.Len(1))", `import ( "fmt" "math/bits" ) func main() { fmt.Println(bits.Len(1)) }`},
	{"variable named like a package", "list := struct{ n int }{}\nlist.n++", "func main() { list := struct{ n int }{} list.n++ }"},
	{"explicit imports anywhere", "f.Print()\nimport f \"fmt\"\nimport \"sort\"", `import f "fmt" func main() { f.Print() }`},
	{"dot import", "import . \"fmt\"\nPrint()", `import . "fmt" func main() { Print() }`},
	{"any order", "f()\nfunc f() {}\nfunc() {}()\ntype T int\nfunc (T) m() {}", "func f() {} type T int func (T) m() {} func main() { f() func() {}() }"},
	{"headers keep their semicolons", "for i := 0; i < 1; i++ {\n}; const c = 1", "const c = 1 func main() { for i := 0; i < 1; i++ { } }"},
	{"comment across lines", "const c = 1 /* a\nb */ println(c)", "const c = 1 /* a b */ func main() { println(c) }"},
	{"label at the end", "goto end\nend:", "func main() { goto end end: }"},
	{"headless", "func main() { fmt.Print() }", `import "fmt" func main() { fmt.Print() }`},
	{"unused values", "a, b := 1, 2 // two\nfor i := range 3 {\n}\nvar c int", "func main() { a, b := 1, 2 _ = a _ = b // two for i := range 3 { _ = i } var c int _ = c }"},
	{"unused in switches", "switch v := any(1).(type) {\n}\nswitch x := 1; {\ncase true:\ny := 2\n}", "func main() { switch v := any(1).(type) { default: _ = v } switch x := 1; { case true: _ = x y := 2 _ = y } }"},
	{"late var stays in place", "n := 1\nvar x = n\nprint(x)", "func main() { n := 1 var x = n print(x) }"},
	{"late var that a func needs", "n := 1\nvar (\nx, in = n, bufio.NewReader(nil)\ny int8 = 2\n)\nfunc f() int { return x }",
		`import "bufio" func f() int { return x } var x int var in *bufio.Reader var y int8 func main() { n := 1 x, in = n, bufio.NewReader(nil) y = 2 }`},
	{"late var named like a builtin", "print()\nvar max = 1\nfunc f() int { return max }", "func f() int { return max } var max int func main() { print() max = 1 }"},
	{"late var that a used func needs", "var n = 1\nfunc f() int { return n }\n---\nk := 2\nvar n = k", "func f() int { return n } var n int func main() { k := 2 n = k }"},
	{"used statements are dropped", "x := 1\nfmt.Print(x)\nvar y = 2\nvar z = x\nvar w = z\n---\nprint(y)", "var y = 2 func main() { print(y) }"},
	{"used program", "package main\nimport (\"fmt\"; \"os\")\nfunc f() { os.Exit(0) }\n// main prints.\nfunc main() { fmt.Print() }\n---\nf()", `import "os" func f() { os.Exit(0) } func main() { f() }`},
	{"program that uses a cell", "func f() { fmt.Print() }\n---\npackage main\nfunc main() { f() }", `import "fmt" func f() { fmt.Print() } func main() { f() }`},
	{"func replaces var", "var f = strings.Repeat(\"a\", 2)\n---\nfunc f() {}\n---\nf()", "func f() {} func main() { f() }"},
	{"method replaced", "type T int\nfunc (T) a() {}\nfunc (*T) b() {}\n---\nfunc (T) b() { print() }", "type T int func (T) a() {} func (T) b() { print() } func main() { }"},
	{"type takes its methods", "type T[E any] []E\nfunc (*T[E]) a() {}\n---\ntype T int", "type T int func main() { }"},
	{"iota keeps counting", "const (\nA = iota\nB\nC\n)\n---\nconst B = 9", "const ( A = iota _ C ) const B = 9 func main() { }"},
	{"groups", "var (a = 1; b, c = 2, 3)\ntype (S int; T int)\n---\nvar a, b, S int", "var ( _, c = 2, 3 ) type ( T int ) var a, b, S int func main() { }"},
	{"init is never replaced", "func init() {}\n---\nfunc init() {}", "func init() {} func init() {} func main() { }"},
	{"pasted", "\ufeffif\u00a0true {\r\n\u3000\u200bprint(\"a\")\r\n}", `func main() { if true { print("a") } }`},
	{"directives", "//go:embed x\nvar s string\n// +build no", "// Go:embed x var s string // +Build no func main() { }"},
}

func TestAssembly(t *testing.T) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, c := range assembled {
		t.Run(c.name, func(t *testing.T) {
			p, faults := checkCells(c.cells)
			if faults != nil {
				t.Fatal(faults[0].Message, faults[0].Place)
			}
			got, faults := p.Standalone()
			if faults != nil || squeeze(got) != squeeze("package main"+c.want) {
				t.Errorf("got %v\n%s\nwant %s", faults, got, c.want)
			}
		})
	}
}

var faulty = []struct{ cells, want string }{
	{"func f() {}\n\nprint(\"미로😀\", x)", "main.go:3:14: undefined: x"},
	{"print(x)\nfunc f() { y() }", "main.go:1:7: undefined: x\nmain.go:2:12: undefined: y"},
	{"print()\nfunc f() { y() }\n---\nx()", "a:2:12: undefined: y\nmain.go:1:1: undefined: x"},
	{"a := 1; b := c", "main.go:1:14: undefined: c"},
	{"\ufeffprint()\r\n\u00a0\u00a0x()", "main.go:2:3: undefined: x"},
	{"//line other.go:50\nx()\n/*line :9:9*/y()", "main.go:2:1: undefined: x\nmain.go:3:14: undefined: y"},
	{"x := 1\n---\nprint(x)", "main.go:1:7: undefined: x"},
	{"print(x)\nvar x = 1", "main.go:1:7: undefined: x"},
	{"print()\nvar x = y\nfunc f() { print(x) }", "main.go:2:9: undefined: y"},
	{"print()\nvar x int = \"a\"\nfunc f() { print(x) }", `main.go:2:13: cannot use "a" (untyped string constant) as int value in assignment`},
	{"print()\nfunc f() {}\nfunc f() {}", "main.go:3:6: f redeclared in this block\n\tmain.go:2:6: other declaration of f"},
	{"type T int\nfunc (T) m() {}\nfunc (T) m() {}", "main.go:3:10: method T.m already declared at main.go:2:10"},
	{"goto end\nx := 1\nend:", "main.go:1:6: goto end jumps over variable declaration at line 2"},
	{"if true {\nprint()\n", "main.go:2:8: syntax error: unexpected EOF, expected }"},
	{"print()\nfunc f() {\nprint()", "main.go:3:8: syntax error: unexpected EOF, expected }"},
	{"for i := 0; i < 3; i++\n{\n}", "main.go:1:23: syntax error: unexpected newline, expected {"},
	{"if x = 1 {\n}", "main.go:1:4: syntax error: cannot use assignment as value"},
	{"x := 1 +", "main.go:1:9: syntax error: unexpected EOF, expected expression"},
	{"print()\n}\nfunc g() {", "main.go:2:1: syntax error: unexpected } at end of statement"},
	{"if true {\n}\nelse {\n}", "main.go:3:1: syntax error: unexpected keyword else, expected }"},
	{"func f()\n{\n}", "main.go:2:1: syntax error: unexpected semicolon or newline before {"},
	{"print()\n/* open", "main.go:2:1: comment not terminated"},
	{"print(“a”)", "main.go:1:7: curly quotation mark '“' (use neutral '\"')"},
	{"func main() {}\nprint()", "main.go:2:1: syntax error: non-declaration statement outside function body"},
	{"func main() { x := 1 }", "main.go:1:15: declared and not used: x"},
	{"func f() { fmt.Print() }\n---\npackage main\nfunc main() { fmt.Print() }", "main.go:2:15: undefined: fmt"},
	{"func f() { fmt.Print() }\n---\npackage main\nimport \"fmt\"\nfunc main() {}", `main.go:2:8: "fmt" imported and not used`},
	{"package maze\nfunc main() {}", "main.go:1:9: package maze is not a main package"},
	{"func main() {}\n---\npackage main", "main.go:1:9: function main is undeclared in the main package"},
	{"import \"fmtt\"", "main.go:1:8: package fmtt is not in std"},
	{"os.Foo()", "main.go:1:4: undefined: os.Foo"},
	{"os.Open(\"x\")", "unsupported main.go:1:1: os.Open is not available in this playground"},
	{"os.Stdin.Stat()", "unsupported main.go:1:10: os.File.Stat is not available in this playground"},
	{"http.Get(\"x\")", "unsupported main.go:1:1: package net/http is not available in this playground"},
	{"import \"unsafe\"", "unsupported main.go:1:8: package unsafe is not available in this playground"},
	{"import \"example.com/x\"", "unsupported main.go:1:8: package example.com/x is not available in this playground"},
}

func TestFaults(t *testing.T) {
	for _, c := range faulty {
		_, faults := checkCells(c.cells)
		var got []string
		for _, f := range faults {
			got = append(got, describe(f))
		}
		if got := strings.Join(got, "\n"); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.cells, got, c.want)
		}
	}
}

func TestFormat(t *testing.T) {
	for source, want := range map[string]string{
		"":                                   "",
		"package main\r\nfunc main( ){\r\n}": "package main\n\nfunc main() {\n}\n",
		"  x:=1 // 하나\n\n\n// f는\nfunc f( ){\nreturn}\nif x>0{\nf( )}\n// 끝": "x := 1 // 하나\n\n// f는\nfunc f() {\n\treturn\n}\nif x > 0 {\n\tf()\n}\n// 끝\n",
		"for i:=0;i<3;i++{\ns:=`a\n b`}":                                     "for i := 0; i < 3; i++ {\n\ts := `a\n b`\n}\n",
		"f( )\nimport \"fmt\"\nvar  x=1\nf( )":                               "f()\nimport \"fmt\"\nvar x = 1\nf()\n",
		"//go:noinline\nfunc f( ){}":                                         "//go:noinline\nfunc f() {}\n",
	} {
		if got, faults := Format(source); got != want || faults != nil {
			t.Errorf("Format(%q) = %q, %v, want %q", source, got, faults, want)
		}
	}
	for _, line := range []string{"if x {", strings.Repeat("{", 4000) + strings.Repeat("}", 4000), "x=1" + strings.Repeat("+1", 30000)} {
		refused := "x:=1\n" + line
		if got, faults := Format(refused); got != refused || len(faults) != 1 || faults[0].Line != 2 {
			t.Errorf("Format(%.40q) = %.40q with %d faults", refused, got, len(faults))
		}
	}
}
