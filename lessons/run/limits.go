package run

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// Limits bound one run. Sizes are in bytes.
type Limits struct {
	// Source bounds a request's source and used cells together. A notebook's
	// cells above may have four times as much.
	Source int
	Stdin  int
	// Output bounds stdout and stderr together.
	Output int
	// Time is wall-clock time, for checking and running together. The Go
	// engine gives it to each, and twice it (10 s at least) to compiling.
	Time time.Duration
	// Memory bounds heap and stacks; one stack may take a quarter of it.
	Memory int64
}

// DefaultLimits returns 64 KiB of source, 4 MiB of stdin, 1 MiB of output,
// 5 seconds and 512 MiB.
func DefaultLimits() Limits {
	return Limits{Source: 64 << 10, Stdin: 4 << 20, Output: 1 << 20, Time: 5 * time.Second, Memory: 512 << 20}
}

// minMemory is what checking and interpreting a small program can take.
const minMemory = 16 << 20

func (l Limits) withDefaults() (Limits, error) {
	if l.Source < 0 || l.Stdin < 0 || l.Output < 0 || l.Time < 0 || l.Memory < 0 {
		return l, errors.New("a limit cannot be negative")
	}
	d := DefaultLimits()
	l = Limits{
		Source: cmp.Or(l.Source, d.Source), Stdin: cmp.Or(l.Stdin, d.Stdin), Output: cmp.Or(l.Output, d.Output),
		Time: cmp.Or(l.Time, d.Time), Memory: cmp.Or(l.Memory, d.Memory),
	}
	if l.Memory < minMemory {
		return l, fmt.Errorf("a memory limit of %s is too small: the least is %s", byteSize(l.Memory), byteSize(minMemory))
	}
	return l, nil
}

func (l Limits) sandbox() sandbox.Limits {
	return sandbox.Limits{Time: l.Time, Memory: l.Memory, Output: l.Output}
}

func (l Limits) above() int { return 4 * l.Source }

// compileTime bounds compiling and linking, which are not on the program's clock.
func (l Limits) compileTime() time.Duration { return max(2*l.Time, 10*time.Second) }

// byteSize writes n in the largest unit that divides it.
func byteSize(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
