package interpret

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/token"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/internal/trace"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

type tracedRun struct {
	trace.Trace
	Result
	stdout string
}

func runTraced(t *testing.T, source, stdin string) tracedRun {
	t.Helper()
	p := mustCheck(t, source)
	var stdout bytes.Buffer
	var encoded []byte
	restarted := false
	result, fault := run(p, Env{
		Stdin: []byte(stdin), Stdout: &stdout, Stderr: new(bytes.Buffer),
		Restart: func() { stdout.Reset(); restarted = true },
		Trace: &record.Config{
			Place:   func(pos token.Pos) (string, int) { return "", p.Fset.Position(pos).Line },
			Deliver: func(data []byte) { encoded = data },
		},
	}, false)
	if fault != nil || result.Refusal != nil || restarted && result.Crash == nil {
		t.Fatalf("restarted %v, %v\n%v", restarted, result.Refusal, fault)
	}
	decoded, err := trace.Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return tracedRun{decoded, result, stdout.String()}
}

// replay returns each object's final value, and fails on a write that does not fit.
func replay(t *testing.T, tr trace.Trace) map[int]any {
	t.Helper()
	var apply func(old any, w trace.Write, index []int, value any) any
	apply = func(old any, w trace.Write, index []int, value any) any {
		list, _ := old.([]any)
		switch {
		case len(index) > 0:
			if index[0] >= len(list) {
				t.Fatalf("%s %s %v is outside %v", w.Op, w.Name, w.Index, old)
			}
			list[index[0]] = apply(list[index[0]], w, index[1:], value)
			return list
		case w.Op == trace.New || w.Op == trace.Set:
			return value
		case w.Op == trace.Push:
			return append(list, value)
		case len(list) == 0:
			t.Fatalf("%s of the empty %s", w.Op, w.Name)
		case w.Op == trace.PopFront:
			return list[1:]
		}
		return list[:len(list)-1]
	}
	values := map[int]any{}
	for step := range tr.Steps.Len() {
		for w := range tr.Steps.Writes(step) {
			var value any
			if err := json.Unmarshal(w.Value, &value); err != nil {
				t.Fatalf("%s: %v", w.Value, err)
			}
			if _, known := values[w.Object]; !known && w.Op != trace.New {
				t.Fatalf("%s of %s before its new", w.Op, w.Name)
			}
			values[w.Object] = apply(values[w.Object], w, w.Index, value)
		}
	}
	return values
}

func TestTracingChangesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, p := range programs(t) {
		t.Run(p.name(), func(t *testing.T) {
			got, message := runTraced(t, p.file("main.go"), p.file("stdin")), ""
			if got.Crash != nil {
				message = got.Crash.Message
			}
			if difference := (behaviour{got.stdout, describeExit(got.ExitCode, message)}).differenceFrom(p.expected()); difference != "" {
				t.Error(difference)
			}
			replay(t, got.Trace)
			if got.Truncated && got.Steps.Len() < 1000 && !strings.Contains(p.file("main.go"), "go ") && !strings.Contains(p.file("main.go"), "00]") {
				t.Errorf("truncated after %d steps", got.Steps.Len())
			}
		})
	}
}

func wholeProgram(declarations, body string) string {
	return `package main; import ("container/list"; "fmt"; "maps"; "slices"; "sort"); ` +
		`var _, _, _, _, _ = list.New, fmt.Sprint, maps.Clone[map[int]int], slices.Max[[]int], sort.Ints; ` +
		strings.ReplaceAll(declarations, "\n", "; ") + "\nfunc main() { " + body + "\n}"
}

func TestWhatATraceSays(t *testing.T) {
	for name, c := range map[string]struct{ declarations, body, want, kinds string }{
		"a grid through its aliases": {
			"func mark(cells [][]int) { row := cells[1]; row[0] = 7 }",
			"g := make([][]int, 2); g[1] = make([]int, 2); mark(g); p := &g[1][1]; *p = 8",
			"new g[]=[null,null] set g[1]=[0,0] set row[1 0]=7 set p[1 1]=8", "grid",
		},
		"a global array of three dimensions": {
			"var seen [1][2][2]bool", "seen[0][1][1] = true",
			"new seen[]=[[[false,false],[false,false]]] set seen[0 1 1]=true", "grid",
		},
		"a grid in a struct": {
			"type world struct{ d [][]int; v [1][5]bool }\nfunc (w *world) mark() { w.d[0][0]++; w.v[0][2] = true }",
			"a := &world{d: [][]int{{4}}}; a.mark()",
			"new a.d[]=[[4]] new a.v[]=[[false,false,false,false,false]] set w.d[0 0]=5 set w.v[0 2]=true", "grid grid",
		},
		"rows of strings from a scan": {
			"", `rows := make([]string, 1); fmt.Sscan("#.", &rows[0])`,
			`new rows[]=[""] set rows[0]="#."`, "grid",
		},
		"a queue": {
			"type at struct{ r, c int }", "q := []at{{0, 1}}; q = q[1:]; q = append(q, at{2, 3}, at{4, 5}); q = q[1:]; q[0].c = 6",
			`new q[]=[{"r":0,"c":1}] popFront q[]={"r":0,"c":1} push q[]={"r":2,"c":3} push q[]={"r":4,"c":5} popFront q[]={"r":2,"c":3} set q[0]={"r":4,"c":6}`, "queue",
		},
		"a queue that is moved down": {
			"", "q := []int{1, 2, 3, 4}; copy(q, q[1:]); q = q[:len(q)-1]; q = append(q[:0], q[1:]...); q = slices.Delete(q, 0, 1); q = q[:copy(q, q[1:])]",
			"new q[]=[1,2,3,4] popFront q[]=1 popFront q[]=2 popFront q[]=3 popFront q[]=4", "queue",
		},
		"a row that is moved down through a view": {
			"", "g := [][]int{{1, 2, 3}}; row := g[0]; copy(row, row[1:]); row = row[:2]; g[0][2] = 0",
			"new g[]=[[1,2,3]] new row[]=[2,3] set row[0 0]=2 set row[0 1]=3 set g[0 2]=0", "grid list",
		},
		"a stack that starts nil": {
			"", "var s []int; s = append(s, 1); s = append(s, 2); s = s[:len(s)-1]",
			"new s[]=[] push s[]=1 push s[]=2 popBack s[]=2", "stack",
		},
		"a head index": {
			"", "q := []int{1}; for h := 0; h < len(q); h++ { if q[h] < 2 { q = append(q, q[h]+1) } }",
			"new q[]=[1] popFront q[]=1 push q[]=2 popFront q[]=2", "queue",
		},
		"a head index in a struct": {
			"type fifo struct{ a []int; h int }\nfunc (f *fifo) put(x int) { f.a = append(f.a, x) }\nfunc (f *fifo) get() int { f.h++; return f.a[f.h-1] }\nfunc (f *fifo) take() int { x := f.a[f.h]; f.h++; return x }",
			"var q fifo; q.put(3); q.take()",
			"new f.a[]=[] push f.a[]=3 popFront f.a[]=3", "queue",
		},
		"a loop that only reads": {
			"", "var a []int; for t := 0; t < 1; t++ { a = append(a, t); for i := 0; i < len(a); i++ { _ = a[i] } }",
			"new a[]=[] push a[]=0", "list",
		},
		"container/list": {
			"", "l := list.New(); l.PushBack([2]int{1, 2}); l.PushBack([2]int{3, 4}); l.Remove(l.Front())",
			"new l[]=[] push l[]=[1,2] push l[]=[3,4] popFront l[]=[1,2]", "queue",
		},
		"a queue passed and returned": {
			"func put(s []int, x int) []int { s = append(s, x); return s }", "q := []int{1}; q = put(q, 2); q = q[1:]",
			"new q[]=[1] push s[]=2 popFront q[]=1", "queue",
		},
		"a path that a callee extends": {
			"func try(p []int) { p = append(p, 2); _ = p }", "path := []int{1}; try(path); path[0] = 3",
			"new path[]=[1] push p[]=2 popBack path[]=2 set path[0]=3", "stack",
		},
		"a map through its aliases": {
			"type at struct{ r, c int }\nfunc visit(d map[at]int) { d[at{0, 1}]++ }",
			"dist := map[at]int{{10, 0}: 1, {9, 0}: 2}; visit(dist); visit(dist); delete(dist, at{9, 0}); delete(dist, at{5, 5}); clear(dist)",
			`new dist[]=[[{"r":9,"c":0},2],[{"r":10,"c":0},1]] push d[]=[{"r":0,"c":1},1] set d[2]=[{"r":0,"c":1},2] set dist[0]=null new dist[]=[]`, "map",
		},
		"a set in a struct": {
			"type world struct{ seen map[byte]struct{} }", "w := &world{map[byte]struct{}{}}; w.seen['a'] = struct{}{}",
			"new w.seen[]=[] push w.seen[]=[97,{}]", "map",
		},
		"the library's writes": {
			"", "a := []int{2, 1, 3}; sort.Sort(sort.Reverse(sort.IntSlice(a))); copy(a, []int{9}); clear(a[2:])",
			"new a[]=[2,1,3] set a[0]=3 set a[1]=2 set a[2]=1 set a[0]=9 set a[2]=0", "list",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := runTraced(t, wholeProgram(c.declarations, c.body), "")
			var writes, kinds []string
			for _, object := range got.Objects {
				if object.Kind != trace.Scalar {
					kinds = append(kinds, string(object.Kind))
				}
			}
			for step := range got.Steps.Len() {
				for w := range got.Steps.Writes(step) {
					if got.Objects[w.Object-1].Kind != trace.Scalar {
						writes = append(writes, fmt.Sprintf("%s %s%v=%s", w.Op, w.Name, w.Index, w.Value))
					}
				}
			}
			if got := strings.Join(writes, " "); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
			if got := strings.Join(kinds, " "); got != c.kinds {
				t.Errorf("kinds are %s, want %s", got, c.kinds)
			}
		})
	}
}

func TestStepsFollowTheLines(t *testing.T) {
	got := runTraced(t, `package main
func twice(n int) int {
	return n * 2
}
func main() {
	total := 0
	add := func() { total++ }
	for i := range 2 {
		if i > 0 {
			total += twice(i)
		}
	}
	add()
	_ = []int{}[total]
}`, "")
	var steps []string
	for i := range got.Steps.Len() {
		text := fmt.Sprintf("%d@%d", got.Steps.At(i).Line, got.Steps.At(i).Depth)
		for w := range got.Steps.Writes(i) {
			text += fmt.Sprintf(" %s#%d=%s", w.Name, w.Object, w.Value)
		}
		steps = append(steps, text)
	}
	want := "6@1 total#1=0, 7@1, 8@1 i#2=0, 9@1, 8@1 i#2=1, 9@1, 10@1, 2@2 n#3=1, 3@2, 10@1 total#1=2, 8@1, 13@1, 7@2 total#1=3, 14@1"
	if got := strings.Join(steps, ", "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAFullTraceLetsTheProgramFinish(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	got := runTraced(t, wholeProgram("", "sum := 0\nfor i := range 400000 {\nsum += i\n}\nfmt.Print(sum)"), "")
	if !got.Truncated || got.stdout != "79999800000" || got.Steps.Len() > 2000 || fmt.Sprint(got.Repeats) != "&{ 3 5}" {
		t.Errorf("truncated %v after %d steps at %v, printed %q", got.Truncated, got.Steps.Len(), got.Repeats, got.stdout)
	}
	got = runTraced(t, wholeProgram("var a [400000]int", "for i := range a {\na[i] = i\n}"), "")
	if !got.Truncated || got.Steps.Len() < 500_000 || got.Repeats != nil {
		t.Errorf("a loop that fills an array: truncated %v after %d steps at %v", got.Truncated, got.Steps.Len(), got.Repeats)
	}
}

func TestReplayGivesTheFinalArrays(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	const declarations = `var cube [3][3][3]int
type world struct{ grid [][]int; board [3][3]int }
func put(g [][]int, r, c, v int) { g[r][c] = v }
func (w *world) put(r, c, v int) { w.grid[r][c], w.board[c][r] = v, v }
func push(q *[]int, v int) { *q = append(*q, v) }
func grown(q []int, v int) []int { q = append(q, v); return q }
func drain(q []int) { for len(q) > 0 { q = q[1:] } }`
	statements := []string{
		"g[R][C] = V", "g[R][C] += V", "put(g, R, C, V)", "w.put(R, C, V)", "cube[R][C][R] = V", "cube[R][C] = [3]int{V, V, V}",
		"cube[R] = w.board", "w.board = cube[C]", "{ row := g[R]; row[C] = V }", "{ p := &cube[R][C][C]; *p = V }",
		"g[R], g[C] = g[C], g[R]", "g[R] = []int{V, V, V}", "g[R] = w.grid[C]", "g[R] = append(g[R], V)", "g[R] = g[R][:3]",
		"copy(g[R], cube[R][C][:])", "clear(g[R][1:])", "sort.Ints(g[R])", "slices.Reverse(w.grid)", "slices.Reverse(q)",
		`fmt.Sscan("V V", &g[R][C], &w.board[R][C])`, "_ = append(g[R][:1], V)", "func() { g[R][C]-- }()",
		"q = append(q, V)", "q = append(q, V, V)", "push(&q, V)", "q = grown(q, V)", "grown(q, V)", "drain(q)",
		"if len(q) > 0 { q = q[1:] }", "if len(q) > 0 { q = q[:len(q)-1] }", "if len(q) > R { q[R] = V }", "q = q[:0]",
		"if len(q) > 1 { q = append(q[:1], q[2:]...) }", "if len(q) > 0 { q = append(q[1:], V) }", "q = slices.Insert(q, 0, V)",
		"q = append([]int{V, V}, q...)", "pairs = append([][]int{{V, V}}, pairs...)",
		"pairs = append(pairs, []int{V, V})", "if len(pairs) > 0 { pairs = pairs[1:] }", "if len(pairs) > R { pairs[R][1] = V }",
		"if len(q) > R { copy(q, q[R:]); q = q[:len(q)-1] }", "if len(q) > R { q = append(q[:0], q[R:]...) }",
		"if len(q) > R { q = slices.Delete(q, 0, R) }", "if len(q) > R { q = slices.Delete(q, R, R+1) }",
		"if len(pairs) > 0 { pairs = slices.Delete(pairs, 0, 1) }", "if len(g[R]) > 3 { copy(g[R], g[R][1:]); g[R] = g[R][:3] }",
		"m[C] = V", "m[C] += V", "delete(m, C)", "clear(m)", "func(d map[int]int) { defer delete(d, C); d[R] = V }(m)",
		"maps.Copy(m, map[int]int{C: V})", "maps.DeleteFunc(m, func(k, _ int) bool { return k == C })",
	}
	value, subscripts := regexp.MustCompile(`\bV\b`), []*regexp.Regexp{regexp.MustCompile(`\bR\b`), regexp.MustCompile(`\bC\b`)}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		body := "g := [][]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; w := &world{grid: [][]int{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}}; q := []int{1}; pairs := [][]int{}; m := map[int]int{1: 1}\n"
		for range 30 {
			statement := value.ReplaceAllStringFunc(statements[random.IntN(len(statements))], func(string) string { return fmt.Sprint(random.IntN(100)) })
			for _, subscript := range subscripts {
				statement = subscript.ReplaceAllString(statement, fmt.Sprint(random.IntN(3)))
			}
			body += statement + "\n"
		}
		names := []string{"g", "w.grid", "w.board", "cube", "q", "pairs", "m"}
		got := runTraced(t, wholeProgram(declarations, body+"fmt.Println("+strings.Join(names, ", ")+")"), "")
		values := replay(t, got.Trace)
		var replayed []any
		for _, name := range names {
			// A slice that was assigned afresh is a new object of the same name.
			for _, object := range slices.Backward(got.Objects) {
				if object.Name == name && (object.Function == "main.main" || name == "cube") {
					replayed = append(replayed, asPrinted(object, values[object.ID]))
					break
				}
			}
		}
		if want := fmt.Sprintln(replayed...); got.Truncated || got.stdout != want {
			t.Fatalf("seed %d\n%s\nprinted  %sreplayed %s", seed, body, got.stdout, want)
		}
	}
}

func asPrinted(object trace.Object, value any) any {
	if object.Kind != trace.Map {
		return value
	}
	m := map[float64]any{}
	for _, entry := range value.([]any) {
		if pair, ok := entry.([]any); ok {
			m[pair[0].(float64)] = pair[1]
		}
	}
	return m
}
