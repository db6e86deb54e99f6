// Package browser tests the book in a real Chromium.
//
// A test gets a site from [Serve], [ServeBook] or [Build] and opens it with
// [NewTab]. Each tab has its own storage. Its methods wait for what they need
// and fail the test themselves, as does any script error or policy violation in
// the page.
package browser

import (
	"flag"
	"os"
	"slices"
	"sync"
	"testing"
)

var exit struct {
	sync.Mutex
	calls []func()
}

// Main runs a package's tests and then ends what they shared, such as Chromium.
// Call it from TestMain. Under -short it runs none.
func Main(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return
	}
	m.Run()
	Exit()
}

// Exit stops Chromium, and all else that the tests shared.
func Exit() {
	for _, call := range slices.Backward(exit.calls) {
		call()
	}
}

// AtExit has Exit make a call.
func AtExit(call func()) {
	exit.Lock()
	defer exit.Unlock()
	exit.calls = append(exit.calls, call)
}

// Need skips the test for want of a tool, or fails it in CI, where it must run.
func Need(t testing.TB, found bool, advice string) {
	t.Helper()
	if !found && os.Getenv("CI") != "" {
		t.Fatal(advice)
	} else if !found {
		t.Skip(advice)
	}
}
