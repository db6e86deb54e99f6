package interpret

import (
	"flag"
	"fmt"
	"go/format"
	"slices"
	"testing"

	"github.com/mazebook/mazebook/lessons/run/internal/synth"
)

var (
	programCount = flag.Int("programs", 60, "how many programs to generate")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first generated program")
)

const batchSize = 250

// differences compares the interpreter with Go, and gives "" for a program that agrees.
func differences(t *testing.T, programs []synth.Program) []string {
	runWithGo := buildWithGo(t, synth.Bundle(programs))
	found := make([]string, len(programs))
	for i, p := range programs {
		tried := modes[:2]
		if len(p.Source())%4 == 0 || len(programs) < batchSize { // long runs trace a quarter
			tried = modes
		}
		found[i] = differenceInAnyMode(tried, mustCheck(t, p.Source()), "", runWithGo(0, fmt.Sprint(i)))
	}
	return found
}

func TestGeneratedPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for done := 0; done < *programCount && !t.Failed(); {
		var batch []synth.Program
		first := *firstSeed + uint64(done)
		for i := range min(batchSize, *programCount-done) {
			batch = append(batch, synth.Generate(first+uint64(i)))
		}
		found := differences(t, batch)
		for i, difference := range found {
			if difference != "" {
				t.Errorf("seed %d: %.600s", first+uint64(i), difference)
			}
		}
		if i := slices.IndexFunc(found, func(difference string) bool { return difference != "" }); i >= 0 {
			t.Logf("seed %d shrinks to\n%s", first+uint64(i), shrink(t, batch[i]))
		}
		done += len(batch)
		t.Logf("%d programs compared", done)
	}
}

func shrink(t *testing.T, p synth.Program) []byte {
	small := synth.Shrink(p, func(candidates []synth.Program) (failed []bool) {
		for _, difference := range differences(t, candidates) {
			failed = append(failed, difference != "")
		}
		return failed
	})
	source, _ := format.Source([]byte(small.Source())) // it has passed the type check
	return source
}
