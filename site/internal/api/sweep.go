package api

import (
	"runtime/debug"
	"sync"
	"time"
)

const sweepDelay = time.Second

var sweeper = sync.OnceValue(func() *time.Timer { return time.AfterFunc(sweepDelay, debug.FreeOSMemory) })

// sweepSoon gives memory back once large bodies and results have stopped coming.
// An idle server does not collect, so it would keep theirs for minutes.
func sweepSoon() { sweeper().Reset(sweepDelay) }
