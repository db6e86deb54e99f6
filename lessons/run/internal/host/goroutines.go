package host

import (
	"reflect"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

func (m *Machine) start(body func(g *Goroutine)) {
	m.goroutines.Add(1)
	go func() {
		defer m.goroutines.Add(-1)
		g := new(Goroutine)
		if body(g); g.Unwinding {
			m.crash(g.panic)
		}
	}()
}

func (m *Machine) goCall(function int) operation {
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		args = cloneAll(args)
		m.start(func(g *Goroutine) { m.call(g, function, args) })
		return nil
	}
}

// afterFunc is time.AfterFunc, whose goroutine has to report its own panic.
func (m *Machine) afterFunc(delay time.Duration, f func()) *time.Timer {
	return time.AfterFunc(delay, func() {
		defer func() {
			if p, ok := recover().(*programPanic); ok {
				m.crash(p)
			}
		}()
		f()
	})
}

func (m *Machine) channelOperation(imp *lower.Import) operation {
	empty := zeros(m.eraseAll(imp.Results))
	return m.waiting(imp, func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		switch imp.Op {
		case lower.OpSend:
			args[0].Send(args[1])
			return nil
		case lower.OpReceive:
			v, ok := args[0].Recv()
			return []reflect.Value{v, reflect.ValueOf(ok)}[:len(empty)]
		}
		return selectCase(imp.Text, args, empty)
	})
}

// selectCase returns the chosen case or -1, whether it received, and a value
// for each receiving case.
func selectCase(letters string, args, empty []reflect.Value) []reflect.Value {
	var cases []reflect.SelectCase
	for _, letter := range letters {
		switch letter {
		case 's':
			cases, args = append(cases, reflect.SelectCase{Dir: reflect.SelectSend, Chan: args[0], Send: args[1]}), args[2:]
		case 'r':
			cases, args = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: args[0]}), args[1:]
		default:
			cases = append(cases, reflect.SelectCase{Dir: reflect.SelectDefault})
		}
	}
	chosen, received, ok := reflect.Select(cases)
	results := append(values(chosen, ok), empty[2:]...)
	switch letters[chosen] {
	case 'r':
		results[2+strings.Count(letters[:chosen], "r")] = received
	case 'd':
		results[0] = reflect.ValueOf(-1)
	}
	return results
}

// waits counts who is waiting. Go's own deadlock report never comes in a
// process that links cgo or has any timer, so the host makes it.
type waits struct {
	waiters, wakeups atomic.Int64
	lastWait         atomic.Pointer[lower.Import]
	// hasTimers means that a wait may end without any goroutine running.
	hasTimers bool
	watchdog  sync.Once
}

func (m *Machine) waiting(imp *lower.Import, do operation) operation {
	return func(g *Goroutine, args []reflect.Value) []reflect.Value {
		m.watchdog.Do(func() { go m.watchForDeadlock() })
		m.lastWait.Store(imp)
		m.waiters.Add(1)
		defer func() {
			m.wakeups.Add(1)
			m.waiters.Add(-1)
		}()
		return do(g, args)
	}
}

func (m *Machine) watchForDeadlock() {
	scheduler := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}, {Name: "/sched/goroutines/running:goroutines"}}
	quiet, wakeups := 0, int64(-1)
	for !m.hasTimers && !m.hasEnded() {
		time.Sleep(20 * time.Millisecond)
		metrics.Read(scheduler)
		othersBusy := scheduler[0].Value.Uint64()+scheduler[1].Value.Uint64() > 1
		if quiet++; othersBusy || m.waiters.Load() < m.goroutines.Load() || m.wakeups.Load() != wakeups {
			quiet, wakeups = 0, m.wakeups.Load()
		}
		if quiet == 5 {
			crash := &Crash{Message: "fatal error: all goroutines are asleep - deadlock!"}
			crash.addFrame(m.lastWait.Load())
			m.end(Result{ExitCode: 2, Crash: crash})
		}
	}
}
