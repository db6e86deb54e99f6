package synth

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// A template that is never valid would otherwise be dropped in silence.
func TestEveryStatementCanBeValid(t *testing.T) {
	for _, list := range [][]string{simpleStatements, riskyStatements, compoundStatements} {
		for _, template := range list {
			valid := false
			for seed := uint64(0); seed < 10 && !valid; seed++ {
				g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
				valid = Program{[]string{"func run" + mark + "() {", g.fill(template, g.pick(valueTypes)), "}"}}.isValid()
			}
			if !valid {
				t.Error(template)
			}
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	p := Program{lines("func run·() {\nn := 1\ntotal++\nif found {\nmask++\nwide = int64(n)\n}\nn++\n}")}
	got := Shrink(p, func(candidates []Program) (failed []bool) {
		for _, c := range candidates {
			failed = append(failed, strings.Contains(c.functions(0), "wide"))
		}
		return failed
	})
	if want := "func run_0() {\nn := 1\nwide = int64(n)\n}\n"; got.functions(0) != want {
		t.Errorf("got %s", got.functions(0))
	}
}
