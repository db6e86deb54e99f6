package trial

import "github.com/mazebook/mazebook/lessons/run"

// A budget bounds the runs that follow a failure. It counts runs and work, which
// are the same on every engine; the clock only stops a very slow program.
type budget struct {
	runs, work, limitsReached int
	millis                    float64
	output                    int
}

func (b *budget) add(o Outcome) {
	b.runs++
	b.work += o.Input.Work()
	b.millis += o.Result.Millis + o.ReferenceMillis
	b.output += len(o.Result.Stdout) + len(o.Result.Stderr)
	if o.atLimit() || o.Result.Status == run.OutputLimit || o.Verdict == tooLarge {
		b.limitsReached++
	}
}

func (b *budget) exhausted() bool {
	return b.runs >= 800 || b.work >= 3_000_000 || b.limitsReached >= 2 || b.millis >= 60_000 || b.output >= 8<<20
}
