//go:build !js

package judge

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/run"
)

// New returns a Judge that uses the runner and its engines, two runs at a time.
func New(runner *run.Runner) Judge {
	return Judge{Run: runner.Run, Engine: runner.Engine(), Parallel: 2, hasGo: slices.Contains(runner.Engines(), run.Go)}
}
