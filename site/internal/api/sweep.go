package api

import (
	"runtime/debug"
	"sync"
	"time"
)

// sweepDelay outlasts the pause between a reader's runs: fresh memory is slow at its first use.
const sweepDelay = 10 * time.Second

var sweeper = sync.OnceValue(func() *time.Timer { return time.AfterFunc(sweepDelay, debug.FreeOSMemory) })

// sweepSoon gives memory back once large bodies and results have stopped coming.
// An idle server does not collect, so it would keep theirs for minutes.
func sweepSoon() { sweeper().Reset(sweepDelay) }
