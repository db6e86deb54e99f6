package run

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// notebookOf gives the cells the ids a, b, c and so on, and asks to run the last.
func notebookOf(cells ...string) Request {
	req := Request{Source: cells[len(cells)-1], Above: []Cell{}}
	for i, source := range cells[:len(cells)-1] {
		req.Above = append(req.Above, Cell{string(rune('a' + i)), source})
	}
	return req
}

// summary has the output, any value, the first diagnostic and the cells replayed.
func summary(r Result) string {
	text := r.Stdout
	if r.Value != nil {
		text += r.Value.Text
	}
	if r.Status != OK {
		d := r.Diagnostics[0]
		text += fmt.Sprintf("%s %s:%d %s", r.Status, d.Cell, d.Line, d.Message)
	} else {
		text += r.Stderr
	}
	return text + " <" + strings.Join(r.Replayed, "") + ">"
}

const forever = "\nfor {}"

var notebookCases = []struct {
	want     string
	compiled bool // is worth a build too
	cells    []string
}{
	{"6 <ab>", true, []string{"x := 5", "x++", "x"}},
	{"own\n5 <a>", true, []string{"x := 5\nfmt.Println(1)\nprintln(2)\nlog.Print(3)\nx", "fmt.Println(\"own\")\nx"}},
	{"5 <a>", false, []string{"x := 5", "for {}", "y := (", "z := undefined", "fmt.Println(x, nothing)", "fmt.Println(x", "x"}},
	{"[1] <a>", false, []string{"x := []int{1}", "func show(s []int) { fmt.Println(s) }\nshow(x)" + forever, "y := x" + forever, "for _, v := range x { _ = v }" + forever, "x"}},
	{"1 <a>", false, []string{"func f() int { return 1 }" + forever, "f()"}},
	{"2 <ab>", false, []string{"n := 2", "less := func(a int) bool { return a < n }", "less(1)" + forever, "if less(1) { n = 2 }\nn"}},

	// A later declaration replaces an earlier one, from there on.
	{"7 <b>", false, []string{"x := 5" + forever, "x := 7", "x"}},
	{"6 hi <abc>", true, []string{"x := 5", "y := x + 1", `x := "hi"`, `fmt.Sprint(y, " ", x)`}},
	{"12 <ab>", false, []string{"x := 5", "var x = x + 1", "x := x * 2\nx"}},
	{"1 s <abc>", false, []string{"func f() int { return 1 }", "a := f()", "func f(s string) string { return s }", `fmt.Sprint(a, f(" s"))`}},
	{"10 20 <abcd>", true, []string{"const k = 1", "func g() int { return k * 10 }", "a := g()", "const k = 2", "fmt.Sprint(a, g())"}},
	{"6 6 <ab>", false, []string{"x := 5\nfunc f() int { return x }", "x := f() + 1", "fmt.Sprint(x, f())"}},
	{"1 2 <abc>", true, []string{"type T int\nfunc (T) m() int { return 1 }\nvar t T", "a := t.m()", "func (T) m() int { return 2 }", "fmt.Sprint(a, t.m())"}},
	{"1 {2 3} <ab>", false, []string{"type P struct{ a int }\nfunc (p P) get() P { return P{p.a} }\nold := P{1}.get()", "type P struct{ a, b int }", "fmt.Sprint(old.get().a, P{2, 3})"}},
	{"4 9 <ab>", false, []string{"a := max(3, 4)", "max := 9", "fmt.Sprint(a, max)"}},
	{"1 <ab>", false, []string{"list := list.New()", "list.PushBack(1)", "list.Len()"}},
	{"{1} map[2:3] <bc>", false, []string{"r := (", "type P struct{ r int }", "k := 2", "fmt.Sprint(P{r: 1}, map[int]int{k: 3})"}},
	{"3 2 <a>", false, []string{"var a = b + 1\nvar (\n\tb = two()\n)\nfunc two() int { return 2 }", "fmt.Sprint(a, b)"}},
	{"2 3 true <a>", false, []string{"a := 1\na, b := 2, 3\nv, ok := map[int]int{1: 1}[1]", "fmt.Sprint(a, b, ok)"}},
	{"4 <a>", false, []string{"n := 1\nfunc init() { m = 4 }\nvar m int", "m"}},
	{"2 <a>", false, []string{`import m "math"`, "m.Sqrt(4)"}},
	{"3 <>", false, []string{"n := 3\nfunc f() int { return n }\nf()"}},
	{"5\n <a>", true, []string{"x := 4\nfunc main2() {}", "var y = x + 1\nfunc main() { fmt.Println(y) }"}},
	{"1 <a>", false, []string{"var n = 1\nfunc main() { n = 2 }", "n"}},
	{"7 <abc>", false, []string{"x := 1\nin, out := make(chan int), make(chan int)", "go func() { <-in; out <- x }()", "x = 7", "in <- 0\n<-out"}},

	// A whole program stands alone.
	{"compile_error :1 undefined: f <>", false, []string{"package main\nfunc f() {}\nfunc main() {}", "f()"}},
	{"compile_error :2 undefined: x <>", false, []string{"x := 1", "package main\nfunc main() { println(x) }"}},

	// The one input is read from its start.
	{"20 <a>", true, []string{"var n int\nfmt.Scan(&n)", "var m int\nfmt.Scan(&m)\nm"}},
	{"1 <>", false, []string{"var n int\nfmt.Scan(&n)", "1"}},

	{"compile_error b:2 undefined: y <ab>", true, []string{"x := 1", "\nx = y", "x"}},
	{"compile_error a:1 undefined: y <a>", false, []string{"x := y", "x"}},
	{"compile_error a:1 syntax error: unexpected EOF, expected expression <a>", false, []string{"x := 1 +", "x"}},
	{"compile_error b:1 syntax error: unexpected EOF, expected expression <ab>", false, []string{"x := 1", "x +=", "x"}},
	{"compile_error :2 f redeclared in this block\n\tmain.go:1:6: other declaration of f <>", false, []string{"func f() {}\nfunc f() {}"}},
	{"runtime_error b:2 panic: runtime error: index out of range [3] with length 1 <ab>", true, []string{"x := []int{1}", "fmt.Println(1)\nx[3] = 1", "x"}},
	{"runtime_error a:0 the program exited in a cell above <a>", true, []string{"x := 1\nos.Exit(0)", "x"}},
}

func TestAbove(t *testing.T) {
	skipIfShort(t)
	r := newRunner(t, Limits{Time: 5 * time.Second})
	for _, c := range notebookCases {
		req := notebookOf(c.cells...)
		req.Stdin = "10 20"
		ways := []Request{req, req, req}
		ways[1].Trace, ways[2].Engine = true, Go
		if !c.compiled {
			ways = ways[:2]
		}
		for _, req := range ways {
			if got := summary(mustRun(t, r, req)); got != c.want {
				t.Errorf("%q on %q, traced %t:\n got %q\nwant %q", c.cells, req.Engine, req.Trace, got, c.want)
			}
		}
	}
}

func TestALimitInAReplayNamesItsCell(t *testing.T) {
	skipIfShort(t)
	onBothEngines(t, func(t *testing.T, engine Engine) {
		r := newRunnerOn(t, engine, Limits{Time: time.Second})
		got := summary(mustRun(t, r, notebookOf("x := 1", "for { x++; fmt.Println(x) }", "x")))
		if want := "time_limit b:0 time limit of 1s exceeded <ab>"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

var notebooks = flag.Int("notebooks", 40, "how many random notebooks to run")

// The cells of a random notebook. In a step, A and B stand for slices, P for a
// pointer, N for a number, F for a func and # for a new constant.
var (
	setUp = []string{
		"var a = make([]int, 2, 9)", "var b = []int{0, 0}", "var c = []int{0, 0, 0}", "var n, k int", "var arr [2]int", "var p, q = new(int), new(int)",
		"var m = map[int][]int{0: {0, 0}}", "var f, g = func() {}, func() {}", "var i any = []int{0}", "var ch = make(chan []int, 99)", "var l = list.New()",
		"type box struct{ v int; s []int; next *box }\nvar x = box{s: []int{0, 0}}\nvar y = &box{s: []int{0, 0}}",
		"func (b *box) set(v int) { b.v = v }\nfunc (b box) fill(v int) { b.s[0] = v }\ntype setter interface{ set(int) }\nvar face setter = &box{}",
		"type loud int\nfunc (loud) String() string { k++; return \"\" }", "type order []int\nfunc (o order) Len() int { n++; return len(o) }\nfunc (o order) Less(i, j int) bool { return o[i] > o[j] }\nfunc (o order) Swap(i, j int) { o[i], o[j] = o[j], o[i] }",
		"func put(s []int, v int) { s[1] = v }\nfunc same[T any](v T) T { return v }\nfunc bump() { n++ }\nfunc first() (r []int) { r = a; return }",
		"func counter(p *int) func() { count := 0; return func() { count++; *p += count } }\nfunc each(s []int) iter.Seq[*int] { return func(yield func(*int) bool) { yield(&s[0]) } }",
		"var rng = rand.New(rand.NewSource(1))", "var text strings.Builder",
	}
	steps = strings.Split(`A = B;A = B[:2];A = arr[:];A[0] = #;A[1] += N;A = append(A[:1], #);_ = append(A[:1], #);copy(A, B);clear(A);A = slices.Clone(B)
N = #;N++;N = A[0] + *P;N, A[0] = A[1], N;P = &N;P = &A[1];P = &arr[0];P = &x.v;P = &y.v;P = q;*P = #;arr[1] = #;arr = [2]int(A)
m[0] = A;m[0][0] = #;A = m[0];m[#] = nil;x.s = A;A = y.s;x = *y;y = &x;y.next = &x;if y.next != nil { y.next.v = # };x.set(#);y.set(#);x.fill(#);y.fill(#)
face = y;face = &x;face.set(#);(*box).set(y, #);F = func() { N += # };F = func() { A[0]++ };F = bump;F = counter(P);F = g;F();defer func() {}();func() { defer F() }()
{ h := y.set; F = func() { h(#) } };{ h := x.fill; h(#) };i = A;i = P;if s, ok := i.([]int); ok { s[0] = # };switch v := i.(type) { case *int: *v = # }
ch <- A;if len(ch) > 0 { A = <-ch };l.PushBack(A);if l.Len() > 0 { l.Back().Value.([]int)[1] = # };put(A, #);put(first(), #);A = same(B);*same(P) = #;bump()
for v := range each(A) { *v = # };for _, s := range [][]int{A, B} { s[0]++ };for _, N = range A {};sort.Ints(A);slices.Reverse(A);sort.Sort(order(A))
sort.Slice(A, func(int, int) bool { N++; return false });_ = fmt.Sprint([]loud{1});fmt.Println(A, x.v);fmt.Scan(&N);fmt.Scan(P);fmt.Fscan(os.Stdin, &A[0]);fmt.Sscan("#", &x.v)
N = rng.Intn(99);fmt.Fprint(&text, N);text.WriteString("#");func() { defer func() { recover().([]int)[0] = # }(); panic(A) }()`, "\n")
	probes = []string{"a", "b", "c", "n", "k", "arr", "*p", "*q", "m", "x.v, x.s", "y.v, y.s", "face.(*box).v", "l.Len(), len(ch)", "text.String()", "rng.Intn(99)"}
)

func randomNotebook(random *rand.Rand) []string {
	var all []string
	for _, line := range steps {
		all = append(all, strings.Split(strings.ReplaceAll(line, "; ", "\x00"), ";")...)
	}
	choices := map[rune]string{'A': "abc", 'B': "abc", 'P': "pq", 'N': "nk", 'F': "fg", '#': "123456789"}
	cells := slices.Clone(setUp)
	for range 5 + random.IntN(20) {
		step := []rune(" " + strings.ReplaceAll(all[random.IntN(len(all))], "\x00", "; ") + " ")
		for i, r := range step {
			if from := choices[r]; from != "" && (step[i+1] < 'a' || step[i+1] > 'z') {
				step[i] = rune(from[random.IntN(len(from))])
			}
		}
		cells = append(cells, string(step))
	}
	return cells
}

func runHere(t *testing.T, req Request) (stdout string, replayed int) {
	var out bytes.Buffer
	req.Stdin = strings.Repeat("11 12 13 14 15 16 17\n", 4)
	result := execute(req, console{stdout: &out, stderr: &out, restart: out.Reset, note: func(note) {}})
	if result.Status != OK {
		t.Fatalf("%+v\n%+v", result, req)
	}
	return out.String(), len(result.Replayed)
}

// The cells of a notebook, written as one cell, run in order with nothing left out.
func TestReplayMatchesRunningEveryCell(t *testing.T) {
	skipIfShort(t)
	offered, replayed := 0, 0
	for seed := range *notebooks {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		cells := randomNotebook(random)
		all, _ := runHere(t, Request{Source: strings.Join(cells, "\n") + "\nfmt.Print(\"=\")\nfmt.Println(" + strings.Join(probes, ")\nfmt.Println(") + ")"})
		_, all, _ = strings.Cut(all, "=")
		for i, want := range slices.Collect(strings.Lines(all)) {
			if random.IntN(3) > 0 {
				continue
			}
			got, count := runHere(t, notebookOf(append(slices.Clone(cells), "fmt.Println("+probes[i]+")")...))
			if offered, replayed = offered+len(cells), replayed+count; got != want {
				t.Fatalf("seed %d: %s is %q, want %q after\n%s", seed, probes[i], got, want, strings.Join(cells[len(setUp):], "\n"))
			}
		}
	}
	if t.Logf("replayed %d of %d cells", replayed, offered); replayed*2 > offered {
		t.Error("most cells were replayed, so the test shows little")
	}
}
