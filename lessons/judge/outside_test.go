package judge_test

import (
	"context"
	"go/importer"
	"go/types"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
	"github.com/mazebook/mazebook/lessons/run"
)

var outsideProblems = []string{"pool", "square", "ice", "cables", "chain", "teams", "rising", "window", "bag"}

// outside returns a part of one of those, and a program as a whole file.
func outside(t testing.TB, id, part string) string {
	text := programs(t, "outside")[id+"/"+part]
	if part == "shape" || part == "sample" {
		return text
	}
	return "package main\nimport (\"bufio\"; \"fmt\"; \"os\"; \"sort\")\nvar _ = sort.Ints\nfunc main() {\nin := bufio.NewReader(os.Stdin)\n" + text + "}\n"
}

// unseenPool has many more inputs than the judge tries, from another seed, the smallest first.
func unseenPool(t *testing.T, s *shape.Shape) []*shape.Input {
	each := 10
	if *allMutants {
		each = 150
	}
	pool, rng := s.Tiny(20*each, func(*shape.Input) bool { return true }), problem.Seeded("unseen")
	for size := 1; size < 2000; size += 1 + size/30*size/4 {
		for range max(1, each*20/max(20, size)) {
			in, err := s.Random(rng, size)
			if err != nil {
				t.Fatal(err)
			}
			pool = append(pool, in)
		}
	}
	slices.SortStableFunc(pool, func(a, b *shape.Input) int { return a.Size() - b.Size() })
	return pool
}

// TestMutantsOutsideTheBook gives the judge a shape, a reference and one sample.
// A mutant is wrong if it fails there or in the pool, where the smallest failure is also looked for.
func TestMutantsOutsideTheBook(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	config := types.Config{Importer: importer.Default()}
	var sources []string
	mutants := map[string][]mutant{}
	for _, id := range outsideProblems {
		sources = append(sources, outside(t, id, "reference"))
		for i, m := range mutantsOf(t, id, outside(t, id, "solution"), config) {
			if *allMutants || i%16 == 0 {
				mutants[id], sources = append(mutants[id], m), append(sources, m.source)
			}
		}
	}
	b := newBatch(t, sources)
	next := 0
	program := func() judge.Program {
		index := next
		next++
		return func(_ context.Context, stdin string) (run.Result, error) { return b.run(index, stdin) }
	}
	var all, wrong, caught, small, pastSample int
	var tried []int
	for _, id := range outsideProblems {
		reference, answers := program(), new(sync.Map)
		answer := func(stdin string) string {
			if known, ok := answers.Load(stdin); ok {
				return known.(string)
			}
			result, err := reference(t.Context(), stdin)
			if err != nil || result.Status != run.OK {
				t.Fatalf("the reference of %s: %v, %v on\n%s", id, result.Status, err, stdin)
			}
			answers.Store(stdin, result.Stdout)
			return result.Stdout
		}
		req := judge.Request{Rules: judge.Rules{Shape: outside(t, id, "shape")}, Programs: judge.Programs{Reference: reference}}
		sample := outside(t, id, "sample")
		req.Cases = []judge.Pair{{Stdin: sample, Want: answer(sample)}}
		s, err := shape.Parse(req.Shape)
		if err != nil {
			t.Fatal(err)
		}
		pool := unseenPool(t, s)
		for _, m := range mutants[id] {
			all++
			req.Programs.Submission = program()
			fails := func(in *shape.Input) bool {
				result, err := req.Programs.Submission(t.Context(), in.String())
				return err != nil || result.Status != run.OK || !problem.SameOutput(result.Stdout, answer(in.String()))
			}
			result, smallest := submit(t, judge.Judge{}, req), slices.IndexFunc(pool, fails)
			if result.Verdict == judge.Accepted {
				if smallest >= 0 {
					wrong++
					t.Logf("missed %s, which fails at size %d", m.change, pool[smallest].Size())
				}
				continue
			}
			if result.Counterexample == nil {
				t.Fatalf("%s: %+v, %+v", m.change, result, result.Fault)
			}
			found, err := s.Read(result.Counterexample.Stdin)
			if err != nil || !fails(found) || result.Counterexample.Want != answer(found.String()) {
				t.Fatalf("%s: a false counterexample, %+v: %v", m.change, result.Counterexample, err)
			}
			if wrong, caught = wrong+1, caught+1; result.Made != nil {
				pastSample++
			}
			if tried = append(tried, result.Tried); smallest < 0 || found.Size() <= 2*pool[smallest].Size() {
				small++
			} else {
				t.Logf("%s: %s at size %d, and fails at %d: %.60s", m.change, result.Verdict, found.Size(), pool[smallest].Size(), strings.ReplaceAll(found.String(), "\n", "/"))
			}
		}
	}
	t.Logf("%d mutants, %d wrong, %d caught (%d of them pass the sample), %d within twice the smallest size", all, wrong, caught, pastSample, small)
	slices.Sort(tried)
	t.Logf("inputs tried for a counterexample: median %d, nine in ten %d, 99 in 100 %d, most %d", tried[caught/2], tried[caught*9/10], tried[caught*99/100], tried[caught-1])
	if 100*caught < 98*wrong || 100*small < 90*wrong || 2*wrong < all {
		t.Errorf("the goal is to catch 98%% of the wrong ones, and 90%% within twice the smallest size")
	}
}
