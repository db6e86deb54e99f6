package run

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// draftOf takes the cursor from a ‸ in the last cell.
func draftOf(cells ...string) Draft {
	req := notebookOf(cells...)
	before, after, _ := strings.Cut(req.Source, "‸")
	line := before[strings.LastIndexByte(before, '\n')+1:]
	d := Draft{Source: before + after, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
	if len(cells) > 1 {
		d.Above = req.Above
	}
	return d
}

func TestComplete(t *testing.T) {
	r := newRunner(t, Limits{})
	const point = "type point struct{ row, col int }\nfunc (p *point) right() point { return *p }\n"
	for want, cells := range map[string][]string{
		"Println function func(a ...any) (n int, err error)":   {"fmt.printl‸"},
		"distance variable []int":                              {"distance := []int{}\nfmt.Println(\"한글\", dist‸"},
		"거리 variable int":                                      {"거리 := 1\n거‸"},
		"row field int; right method func() point":             {point + "var p point\nif p.r‸"},
		"col field int":                                        {point + "func f(ps []point) {\n\tfor _, p := range ps {\n\t\tif ps[p.c‸\n\t}\n}"},
		"row field int":                                        {point + "_ = point{ro‸}"},
		"right method func() point":                            {point, "p := point{}", "for {", "p.ri‸"},
		"total variable string":                                {"total := 1", "total := \"\"", "func f() {\n\ttot‸"},
		"max variable float64":                                 {"a := max(1, 2)", "max := 1.5", "max‸"},
		"seen variable bool":                                   {"seen := true\nsee‸\nseenLater := 1\nfunc f() { seenThere := 1 }"},
		"ReadRune method func() (r rune, size int, err error)": {"package main\nimport (\"bufio\"; \"os\")\nfunc main() {\n\tbufio.NewReader(os.Stdin).ReadRu‸\n}"},
		"strconv package strconv":                              {"x := strc‸onv.Itoa(1)"},
		"IntN function func(n int) int":                        {"import \"math/rand/v2\"", "rand.IntN‸"},
		"":                                                     {"x := 1 // fmt.‸"},
	} {
		got, err := r.Complete(t.Context(), draftOf(cells...))
		var items []string
		for _, item := range got.Items {
			items = append(items, fmt.Sprint(item.Label, " ", item.Kind, " ", item.Detail))
		}
		if err != nil || got.Items == nil || strings.Join(items, "; ") != want {
			t.Errorf("%q:\n got %q, %v\nwant %q", cells, items, err, want)
		}
	}
}

// Whatever has been typed so far, there is an answer.
func TestEveryPrefixOfACellIsCheckedAndCompleted(t *testing.T) {
	skipIfShort(t)
	above := []Cell{{"a", rehearsal}, {"b", "import m \"math\"\nvar (\n\tu, v = 1, m.Pi\n)\nfunc (c cell) f() {}\ntype loop struct{ *loop; x [2]loop }\nvar l loop"}}
	const source = "type T[K any] map[K]cell\nconst (a = iota; b)\nfunc (t T[K]) g(k K) cell { return t[k] }\nvar w, z = T[int]{u: {r: 1}}, l\nn, ok := w[b]\nL: for range search(row) { n.f(); break L }\nw.g(1).c"
	for end := range len(source) + 1 {
		for _, task := range []task{checkTask, completeTask} {
			d := draftOf(source[:end] + "‸")
			d.Above = above
			if j, err := d.job(task, DefaultLimits()); err != nil || j.assist() == nil {
				t.Fatalf("%q: %v", d.Source, err)
			}
		}
	}
}

func TestCheckRunsNothing(t *testing.T) {
	r := newRunner(t, Limits{Time: 30 * time.Second})
	for want, cells := range map[string][]string{
		"[]":                            {"x := 1\nfor { x++ }", "x"},
		"[{ 2 1 undefined: y }]":        {"x := 1", "x++\ny"},
		"[{a 1 6 undefined: nothing }]": {"x := nothing", "x"},
	} {
		if got, err := r.Check(t.Context(), draftOf(cells...)); err != nil || fmt.Sprint(got.Diagnostics) != want {
			t.Errorf("%q: got %v, %v, want %s", cells, got, err, want)
		}
	}
}

// Ten times the lines should take about ten times as long.
func BenchmarkUnusedVariables(b *testing.B) {
	for _, lines := range []int{400, 4000} {
		var source strings.Builder
		for i := range lines {
			fmt.Fprintf(&source, "x%d := 1\n", i)
		}
		for name, above := range map[string][]Cell{"alone": nil, "notebook": {{"a", "y := 1"}}} {
			b.Run(fmt.Sprint(name, "/", lines), func(b *testing.B) {
				r := newRunner(b, Limits{})
				for b.Loop() {
					if got := mustRun(b, r, Request{Source: source.String(), Above: above}); got.Status != OK {
						b.Fatal(got)
					}
				}
			})
		}
	}
}
