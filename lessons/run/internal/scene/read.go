package scene

import "github.com/mazebook/mazebook/lessons/run/internal/trace"

// Of reads the trace of a run on stdin.
func Of(t trace.Trace, stdin string) Scene {
	return Scene{Searches: []Search{}, Masks: []int{}}
}
