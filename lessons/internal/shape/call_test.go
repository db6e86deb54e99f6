package shape

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func parsed(t *testing.T, lines string) *Shape {
	t.Helper()
	s, err := Parse(strings.ReplaceAll(lines, "/", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Each shape of a call has an input, and the plain lines that it stands for.
var calls = map[string][2]string{
	"call f(grid)/N:1..9 M:1..9/grid N M spaced 1=floor 0=wall/start 0 0":               {"[[1,0,1],[1,1,1]]", "2 3/1 0 1/1 1 1"},
	"call f(grid, K)/N:1..9 M:1..9 K:0..3/grid N M joined .=floor <=wall":               {`[".<",".."]/3`, "2 2 3/.</.."},
	"call f(grid)/N:1..9 H:1..3/grid N 2 spaced floors=H 0 x":                           {`[[["x","0"]],[["0","0"]]]`, "1 2/x 0/0 0"},
	"call f(edges, N)/N:1..9 M:0..9/edges M nodes=1..N weight=1..9":                     {"[[1,2,7]]/3", "3 1/1 2 7"},
	"call f(edges)/N:1..9/edges N-1 nodes=1..N connected":                               {"[[1,2],[3,2]]", "3/1 2/3 2"},
	"call f(matrix)/N:1..9/matrix nodes=1..N spaced 0..1":                               {"[[0,1],[1,0]]", "2/0 1/1 0"},
	"call f(list, list)/N:0..9 M:0..9/list N -9..9/list M 0..9":                         {"[]/[4,5]", "0 2//4 5"},
	"call f(word, repeat)/word 1..3 a..z/N:0..9/repeat N { word 1..3 a..z }":            {`"ab"/["c","de"]`, "ab/2/c/de"},
	"call f(N, repeat)/N:1..9 K:0..5/board N N/repeat K {/R:1..N/wall R-1 0/}":          {"3/[2,3]", "3 2/2/3"},
	"call f(repeat, repeat)/K:0..5/repeat K { A:1..9 B:A..9 }/repeat 1 { list K 0..1 }": {"[[2,3]]/[[1]]", "1/2 3/1"},
}

func TestArgumentsAreReadAndWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	for text, forms := range calls {
		s, input := parsed(t, text), strings.ReplaceAll(forms[0], "/", "\n")+"\n"
		in, err := s.Read(" " + strings.ReplaceAll(input, ",", ", "))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if in.String() != input || strings.ReplaceAll(in.lines(), "\n", "/") != forms[1]+"/" {
			t.Errorf("%s: read as %q, written as %q", text, in.lines(), in)
		}
		made, err := s.Random(rng, 12)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		for smaller := range made.Smaller() {
			if back, err := s.Read(smaller.String()); err != nil || back.lines() != smaller.lines() {
				t.Errorf("%s: %q comes back as %v, %v", text, smaller, back, err)
			}
		}
		_, plain, _ := strings.Cut(text, "/")
		want, _ := parsed(t, plain).Boards(in.lines())
		if got, _ := s.Boards(input); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the boards are %v, want %v", text, got, want)
		}
	}
}

func TestFaultsOfACall(t *testing.T) {
	for text, want := range map[string]string{
		"call f/N:1..9":                                 "line 1: write this line as",
		"N:1..9/call f(N, list)":                        `line 2: no number or line of the shape is left for the argument "list"`,
		"call f(N)/N:1..9/list N 1..9":                  "line 3: the call lacks this list",
		"call f(list)/N:1..9/list 2*N 1..9":             "line 2: N is neither",
		"call f(repeat)/repeat 2 {/A:1..2/B:1..2/}":     "line 2: with call, a repeat holds one line",
		"call f(repeat)/repeat 2 { grid 1 1 joined 0 }": "line 2: with call, a repeat holds one line",
	} {
		if _, err := Parse(strings.ReplaceAll(text, "/", "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
	s := parsed(t, "call f(N, grid)/N:1..9 M:1..2/grid N M spaced 0..1")
	for input, want := range map[string]string{
		"1":             "the call has 2 arguments",
		"1/[[0]] 2":     "line 2: this is not one JSON value",
		"1.5/[[0]]":     "line 1: N needs a whole number",
		"2/[[0],[0,1]]": "line 2: a shape needs",
		`1/["0"]`:       "line 2: grid should be of type [][]int",
		"2/[[0]]":       "line 2: grid has a length of 1 where the shape has 2",
		"1/[[0,0,0]]":   "line 2: M: 3 is outside 1..2",
		"2//[[0],[7]]":  `line 3: "7" is none of`,
	} {
		if _, err := s.Read(strings.ReplaceAll(input, "/", "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v, want %s", input, err, want)
		}
	}
}

func TestProposalsForACall(t *testing.T) {
	for samples, want := range map[string]string{
		"[[1,0,1],[1,1,1]]":           "call f(grid)/N:1..10 M:1..10/grid N M spaced 0..1",
		"3/[[1,1,0],[1,1,0],[0,0,1]]": "call f(N, grid)/N:1..10/grid N N spaced 0..1",
		"6/[[3,6],[4,3],[1,2]]/1":     "call f(N, edges, M)/N:1..10 M:1..N K:1..10/edges K nodes=1..N",
		`["S.#","..E"]`:               "call f(grid)/N:1..10 M:1..10/grid N M joined .=floor #=wall E=goal*1 S=start*1",
		"[4,-1,2]/30|[]/2":            "call f(list, N)/N:1..100 M:0..10/list M -10..10",
		`"ab"/["b","aa"]`:             "call f(word, repeat)/N:1..10/word 1..10 a b/repeat N { word 1..10 a b }",
		`"ab"`:                        "call f(word)/word 1..10 a b",
		"[[2,5,30],[4,4,1]]":          "call f(repeat)/N:1..10/repeat N { X1:1..10 X2:1..10 X3:1..100 }",
		"[[[0,1]],[[1,1]]]":           "call f(grid)/N:1..10 M:1..10 K:1..10/grid M K spaced floors=N 0..1",
		"[[1],[2,3]]":                 "",
		"1|[1]":                       "",
		"[[1,2]]|3":                   "",
		"[[]]":                        "",
		"true":                        "",
	} {
		p := PreviewOf(PreviewRequest{Call: "f", Samples: strings.Split(strings.ReplaceAll(samples, "/", "\n"), "|")})
		if got := strings.ReplaceAll(strings.TrimSpace(p.Shape), "\n", "/"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", samples, got, want)
		}
	}
}
