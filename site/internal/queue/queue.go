// Package queue bounds how many programs run at once, and how many may wait.
package queue

import (
	"context"
	"errors"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// ErrFull turns a run away because too many are waiting already.
var ErrFull = errors.New("the playground is busy with other runs; try again in a moment")

// Limit returns a function that calls next for at most running requests at a
// time, with at most waiting more in line. A program's clock starts only when
// its turn comes.
func Limit(next lessons.RunFunc, running, waiting int) lessons.RunFunc {
	admitted := make(chan struct{}, running+waiting)
	turns := make(chan struct{}, running)
	return func(ctx context.Context, req run.Request) (run.Result, error) {
		select {
		case admitted <- struct{}{}:
			defer func() { <-admitted }()
		default:
			return run.Result{}, ErrFull
		}
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-ctx.Done():
			return run.Result{}, ctx.Err()
		}
		return next(ctx, req)
	}
}
