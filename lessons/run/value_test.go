package run

import (
	"fmt"
	"strings"
	"testing"
)

func TestValue(t *testing.T) {
	skipIfShort(t)
	r := newRunner(t, Limits{})
	for _, c := range []struct {
		source, want string
		compiled     bool
	}{
		{"x := 2\nx * 3 // six", "int 6", true},
		{`"a" + "b";`, "string ab", false},
		{"strconv.Atoi(\"5\")", "(int, error) 5, <nil>", true},
		{"var e error\ne", "error <nil>", false},
		{"func f() float64 { return 1.5 }\nf()", "float64 1.5", false},
		{"[][]int{{1, 2}, {3}}", "[][]int [[1 2] [3]] {grid [] [[1 2] [3]] 2 2}", true},
		{`[][]byte{[]byte("#.")}`, "[][]byte [[35 46]] {grid [] [[# .]] 1 2}", false},
		{"type dir int\nfunc (dir) String() string { return \"N\" }\ntype P struct{ r int; d, D dir; T time.Duration }\n[]*P{nil}\n", "[]*P [<nil>] {structs [r d D T] [[<nil> <nil> <nil> <nil>]] 1 4}", false},
		{"type dir int\nfunc (dir) String() string { return \"N\" }\ntype P struct{ r any; d, D dir; T time.Duration }\n[]P{{1, 2, 3, 4}}", "[]P [{1 2 N 4ns}] {structs [r d D T] [[1 2 N 4ns]] 1 4}", true},
		{"type P struct{ r, c int }\nmap[P]P{{10, 1}: {1, 2}, {9, 1}: {3, 4}}", "map[P]P map[{9 1}:{3 4} {10 1}:{1 2}] {map [ r c] [[{9 1} 3 4] [{10 1} 1 2]] 2 3}", true},
		{"[]*big.Int{big.NewInt(7)}", "[]*big.Int [7]", true},
		{"fmt.Println()", "none", false},
		{"w := bufio.NewWriter(os.Stdout)\nw.Flush()", "none", false},
		{"var n int\nfmt.Scan(&n)", "none", false},
		{"func f() {}\nf()", "none", false},
		{"func f() int { return 1 }\nfunc main() { f() }", "none", false},
	} {
		for _, engine := range []Engine{Yaegi, Go} {
			if engine == Go && !c.compiled {
				continue
			}
			result, got := mustRun(t, r, Request{Source: c.source, Engine: engine, Stdin: "1"}), "none"
			if v := result.Value; v != nil {
				if got = v.Type + " " + v.Text; v.Table != nil {
					got += fmt.Sprint(" ", *v.Table)
				}
			}
			if got != c.want || result.Status != OK || strings.TrimSpace(result.Stdout) != "" {
				t.Errorf("%q on %s:\n got %s\nwant %s\n%+v", c.source, engine, got, c.want, result)
			}
		}
	}
}

func TestAnErrorInALastExpressionHasOnlyTheReadersWords(t *testing.T) {
	got := mustRun(t, newRunner(t, Limits{}), Request{Source: "1 << 70"}).Diagnostics[0].Message
	if !strings.HasSuffix(got, "as int value (overflows)") {
		t.Error(got)
	}
}

func TestALargeValueIsCutWithACount(t *testing.T) {
	v := mustRun(t, newRunner(t, Limits{}), Request{Source: "var g [300][200]int\ng"}).Value
	if !strings.HasSuffix(v.Text, "… (len 300)") || len(v.Text) > 2100 {
		t.Errorf("the text is %q", v.Text)
	}
	if got := fmt.Sprint(len(v.Table.Rows), len(v.Table.Rows[0]), v.Table.Height, v.Table.Width); got != "50 50 300 200" {
		t.Errorf("the table's sizes are %s", got)
	}
}

func TestCall(t *testing.T) {
	skipIfShort(t)
	r := newRunner(t, Limits{})
	const sum = "func solution(maps [][]int, name string) int { return maps[0][1] + len(name) }"
	for _, c := range []struct {
		source, stdin, want string
		compiled            bool
	}{
		{sum, "[[1,2]]\r\n\r\n\"abc\"", "5\n <>", true},
		{"package main\nimport \"fmt\"\nfunc solution(s ...string) ([]int, string) { return nil, fmt.Sprint(s) }", `["<"]`, "[[],\"[<]\"]\n <>", true},
		{"func solution() bool { return true }\nfunc main() { fmt.Println(1) }", "", "true\n <>", false},
		{"k := 2\nsolution := func(n int64) int64 { return n * int64(k) }", "9007199254740993", "18014398509481986\n <>", false},
		{"func solution(n int) { fmt.Print(n) }", "4", "4 <>", false},
		{"type P struct{ X int `json:\"x\"`; Rest []any }\nfunc solution(p P) P { p.X++; return p }", `{"x":1}`, "{\"x\":2,\"Rest\":[]}\n <>", true},
		{sum, "[[1]]\n\"\"", "runtime_error :1 panic: runtime error: index out of range [1] with length 1 <>", true},
		{sum, "[[1,2]]", "runtime_error :0 call: the input has no value for name (string) <>", true},
		{sum, "[1]", "runtime_error :0 call: the value for maps ([][]int) is of another type: it has a JSON number that does not fit <>", false},
		{sum, "[[1,2]]\nabc", "runtime_error :0 call: the value for name (string) is not JSON: invalid character 'a' looking for beginning of value <>", false},
		{sum, "[]\n\"\"\n3", "runtime_error :0 call: the input goes on after the value for name (string), the last parameter <>", false},
		{"func other() {}", "", "compile_error :0 call: there is no function solution <>", false},
	} {
		for _, req := range []Request{{}, {Trace: true}, {Above: []Cell{}}, {Engine: Go}} {
			if req.Engine == Go && !c.compiled {
				continue
			}
			req.Source, req.Stdin, req.Call = c.source, c.stdin, "solution"
			if got := summary(mustRun(t, r, req)); got != c.want {
				t.Errorf("%+v:\n got %q\nwant %q", req, got, c.want)
			}
		}
	}
	req := notebookOf("k := 1", "func solution(n int) int { return n + k }", "k++", "")
	req.Call, req.Stdin = "solution", "5"
	if got := summary(mustRun(t, r, req)); got != "7\n <abc>" {
		t.Errorf("a function from above gives %q", got)
	}
}
