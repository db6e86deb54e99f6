package interpret

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestAPanicNamesItsLineAndCallers(t *testing.T) {
	for body, want := range map[string]string{
		"s := []int{}\n_ = 1 +\ns[0]":                                 "main:4",
		"var m map[int]int\nm[1]++":                                   "main:3",
		"var p *node\nif n := 1; n > 0 &&\np.next == nil {}":          "main:4",
		"n := 0\nfmt.Println(1,\n1/n,\n3)":                            "main:4",
		"var f func()\n\nf()":                                         "main:4",
		"var x any\n_ = x.(int)":                                      "main:3",
		"s := []int{}\n\ns = s[1:]":                                   "main:4",
		"n := -1\n_ = make([]int, n)":                                 "main:3",
		"var p *[2]int\nfor _, x := range\np { _ = x }":               "main:3",
		"new(node).last()":                                            "(*node).last:1 main:2",
		"var i interface{ last() } = &node{}\n\ni.last()":             "(*node).last:1 main:4",
		"f := func() {\npanic(1)\n}\nf()":                             "main.func1:3 main:5",
		"at([]int{}, 1)":                                              "at[...]:1 main:2",
		"\nslices.Max([]int{})":                                       "main:3",
		"defer func() {\npanic(1)\n}()\nreturn":                       "main.func1:3 main:5",
		"for range slices.Values([]int{1}) {\npanic(1)\n}":            "main-range1:3 main:2",
		"sort.Slice([]int{1, 2}, func(i, j int) bool {\npanic(1)\n})": "main.func1:3 main:2",
	} {
		p := mustCheck(t, wholeProgram("type node struct{ next *node }\nfunc (n *node) last() { *n.next = node{} }\nfunc at[T any](s []T, i int) T { return s[i] }", body))
		result := Run(p, Env{Stdout: io.Discard, Stderr: io.Discard})
		if result.Crash == nil {
			t.Errorf("%s\ngave %+v", body, result)
			continue
		}
		var frames []string
		for _, frame := range result.Crash.Stack {
			frames = append(frames, fmt.Sprint(strings.TrimPrefix(frame.Function, "main."), ":", p.Fset.Position(frame.Pos).Line))
		}
		if got := strings.Join(frames, " "); got != want {
			t.Errorf("%s\ngave %s, want %s", body, got, want)
		}
	}
}
