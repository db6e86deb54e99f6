package shape

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestProposals(t *testing.T) {
	for samples, want := range map[string]string{
		"4 6\n101111\n101010\n101011\n111011":           "N:1..10 M:1..10/grid N M joined 0..1",
		"3 2\r\n0 1 0 \r\n\r\n-1 0 0\r\n":               "N:1..10 M:1..10/grid M N spaced -1..1",
		"2 2\n0 1\n1 0":                                 "N:1..10 M:1..10/grid N M spaced 0..1",
		"2 3\nS.#\n..E|1 2\nES":                         "N:1..10 M:1..10/grid N M joined .=floor #=wall E=goal*1 S=start*1",
		"3\n5 5 4\n3 9 1\n3 2 7":                        "N:1..10/grid N N spaced 1..9",
		"3 2 2\n0 0 0\n0 0 0\n0 1 0\n0 0 0":             "N:1..10 M:1..10 K:1..10/grid M N spaced floors=K 0..1",
		"4 5 1\n1 2\n1 3\n1 4\n2 4\n3 4":                "N:1..10 M:1..10 K:1..N/edges M nodes=1..N",
		"3 3\n1 2 50\n2 3 1\n1 3 9":                     "N:1..10 M:1..10/edges M nodes=1..N weight=1..100",
		"6\n3\n0 1\n3 2\n1 2\n0 3":                      "N:1..10/M:1..10/edges M nodes=0..N-1/K:0..N-1 A:0..N-1",
		"4\n1 2\n2 3\n2 4":                              "N:1..10/edges N-1 nodes=1..N connected",
		"5 12\n3 -1 40 1 5":                             "N:1..10 M:1..100/list N -100..100",
		"2\n3\n1 2 3\n2\n9 8":                           "T:1..10/repeat T {/  N:1..10/  list N 1..10/}",
		"2\n2 3\n110\n011\n1 1\n1":                      "T:1..10/repeat T {/  N:1..10 M:1..10/  grid N M joined 0..1/}",
		"3 7\n6 13\n4 8\n3 6":                           "N:1..10 M:1..10/repeat N { X1:1..10 X2:1..100 }",
		"5 17|0 3":                                      "N:0..10 M:1..100",
		"abba|bab":                                      "word 1..10 a b",
		"one two\nthree":                                "",
		"[1, 2]\n3":                                     "",
		"99999999999999999999 1\n-4000000000000000000|": "",
	} {
		if got := strings.ReplaceAll(strings.TrimSpace(propose(strings.Split(samples, "|"))), "\n", "/"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", samples, got, want)
		}
	}
}

func TestInputsOfOrdinaryShapesGetAProposal(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for _, text := range []string{
		"N:2..50 M:2..50\ngrid N M joined .=floor #=wall @=start*1 a..c=key", "N:2..99 M:1..99 S:1..N\nedges M nodes=1..N weight=0..1e9",
		"T:1..5\nrepeat T {\nN:2..20 M:1..50\nedges M nodes=0..N-1\n}", "N:1..99\nlist N -1e9..1e9\nQ:1..9\nrepeat Q {\nA:1..N B:A..N\n}",
	} {
		s, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for range 20 {
			var samples []string
			for _, size := range []int{8, 25} {
				in, _ := s.Random(rng, size)
				samples = append(samples, in.String())
			}
			if p := PreviewOf(PreviewRequest{Samples: samples}); p.Shape == "" || p.Fault != "" || len(p.Inputs) == 0 {
				t.Errorf("%q: %+v", samples, p)
			}
		}
	}
}

func TestAPreviewNamesTheLineAndWord(t *testing.T) {
	p := PreviewOf(PreviewRequest{Shape: "N:1..9\nlist N 1..9", Samples: []string{"1\n1", "2\n1 10"}, Lang: "ko"})
	if p.Misfits[0] != "" || !strings.HasPrefix(p.Misfits[1], "2번째 줄 2번째 단어") || len(p.Inputs) == 0 {
		t.Errorf("got %+v", p)
	}
	if p := PreviewOf(PreviewRequest{Shape: "N:1..9\nlst N"}); !strings.HasPrefix(p.Fault, "line 2") {
		t.Errorf("got %+v", p)
	}
}
