package run

import (
	"fmt"
	"strings"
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

func TestHabitsFromOtherLanguages(t *testing.T) {
	const inMain = "package main\n\nfunc main() {\n%s\n}"
	const java = "import java.util.*;\n\npublic class Main {\n\tpublic static void main(String[] args) {}\n}"
	for source, want := range map[string]string{
		java:                      "like Java",
		fmt.Sprintf(inMain, java): "like Java",
		"class Solution {\n    public int solution(int[][] maps) { return 0; }\n}": "like Java",
		"System.out.println(1);": "like Java",
		"#include <bits/stdc++.h>\r\nusing namespace std;\r\nint main() {}": "like C++",
		"vector<int> a;": "like C++",
		"# BFS\nfrom collections import deque\nq = deque()":   "like Python",
		"def solution(maps):\n    return 0":                   "like Python",
		"n, m = map(int, input().split())":                    "like Python",
		"for i in range(3):\n    print(i)":                    "like Python",
		"s := `\ndef f():\n`\nx":                              "",
		fmt.Sprintf(inMain, "package main\nfunc main() {}"):   "pasted inside",
		fmt.Sprintf(inMain, "import \"fmt\"\nfunc main() {}"): "pasted inside",
		fmt.Sprintf(inMain, "func dfs(n int) {}"):             "Move it out",
		"q := []int{}\nq.append(1)":                           "append(q, x)",
		"q := []int{}\nq.pop()":                               "q[1:]",
		"q := []int{}\nappend(q, 1)\nq":                       "Keep it",
		"int x = 3;":                                          "var x int",
		"s := \"1\"\nif s[0] == \"1\" {}":                     "single quotes",
		"for _, c := range \"1\" { if c == \"1\" {} }":        "single quotes",
		"x := 1\nabs(x)":                                      "max(x, -x)",
		"x := 1\nmath.Abs(x)":                                 "max(x, -x)",
		"a := []int{}\na.length":                              "len(a)",
		"x := true ? 1 : 2":                                   "?:",
		"for (int i = 0; i < 3; i++) {}":                      "no parentheses",
		"for x in a {}":                                       "no in",
		"x := 1 # one":                                        "//",
		"x := 1\nif x > 0 and x < 2 {}":                       "&&",
		"i := 0\n++i":                                         "no ++i",
		"x := True":                                           "true, false",
		"x := 1\nSystem.out.println(x)":                       "fmt.Println",
		"n := 1\nif n {}":                                     "n != 0",
		"a := []int{1}\na[-1]":                                "len(a)-1",
		"x := 'ab'":                                           "double quotes",
	} {
		_, en := Standalone(Request{Source: source})
		_, ko := Standalone(Request{Source: source, Lang: "ko"})
		if got := en[0].Hint; !strings.Contains(got, want) || (got == "") != (want == "") || got != "" && got == ko[0].Hint {
			t.Errorf("%q: got %+v and %q, want %q", source, en[0], ko[0].Hint, want)
		}
	}
}

func TestEndlessRecursionNamesItsLine(t *testing.T) {
	skipIfShort(t)
	const gcd = "func gcd(a, b int) int {\nif b == 0 { return a }\nreturn gcd(b, a%b)\n}\n"
	onBothEngines(t, func(t *testing.T, engine Engine) {
		r := newRunnerOn(t, engine, Limits{Memory: 256 << 20})
		for _, source := range []string{
			gcd + "func f(n int) int {\ngcd(n, 6)\nreturn f(n+1) + 1\n}\nf(0)",
			gcd + "var f func(int)\nf = func(n int) {\nf(n + 1)\n}\nf(0)",
		} {
			if d := mustRun(t, r, Request{Source: source}).Diagnostics; d[0].Line != 7 || d[0].Hint != endlessRecursion.en {
				t.Errorf("%q: got %+v", source, d)
			}
		}
	})
}
