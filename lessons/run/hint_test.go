package run

import (
	"testing"
)

type hintCase struct {
	source string
	status Status
	line   int
	hint   hint
}

func (c hintCase) check(t *testing.T, r *Runner) {
	t.Helper()
	for lang, want := range map[string]string{"": c.hint.en, "ko": c.hint.ko} {
		got := mustRun(t, r, Request{Source: c.source, Lang: lang})
		if got.Status != c.status || len(got.Diagnostics) != 1 || got.Diagnostics[0].Line != c.line || got.Diagnostics[0].Hint != want {
			t.Errorf("%s\ngot %+v\nwant %s at line %d with %q", c.source, got, c.status, c.line, want)
			return
		}
	}
}

func TestCompileHints(t *testing.T) {
	r := newRunner(t, Limits{})
	for _, c := range []hintCase{
		{"func main() {\nx := 1\n}", CompileError, 2, unusedVariable},
		{"package main\nimport \"fmt\"\nfunc main() {}", CompileError, 2, unusedImport},
		{"s, n := \"1\", 1\nn += s[0]", CompileError, 2, byteAndInt},
		{"s, a := \"1\", []int{0}\na[0] = s[0] - '0'", CompileError, 2, byteAndInt},
		{"n := 1\nwhile n > 0 {\n}", CompileError, 2, whileLoop},
		{"while (true) {\n}", CompileError, 1, whileLoop},
		{"if true {\n}\nelse {\n}", CompileError, 3, elseOnNewLine},
		{"if true\n{\n}", CompileError, 1, braceOnNewLine},
		{"n := 1\nfunc f() int { return n }", CompileError, 2, mainLocal},
		{"func f() {\nx := 1\n}\ny := 2", CompileError, 2, unusedVariable},
		{"os.Open(\"in.txt\")", Unsupported, 1, outsideLibrary},
		{"x()", CompileError, 1, hint{}},
	} {
		c.check(t, r)
	}
}
