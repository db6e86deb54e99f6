package sandbox

import (
	"slices"
	"strings"
	"sync"
)

// A crashLog keeps the start of a worker's own standard error. A program's
// stderr travels in frames, so only the Go runtime writes here, and its text
// is all that tells one fatal error from another.
type crashLog struct {
	mu    sync.Mutex
	text  []byte
	fatal func()
}

const maxCrashLog = 4 << 10

// outOfMemoryMessages are what the Go runtime says when Linux or Windows refuses it memory.
var outOfMemoryMessages = []string{
	"out of memory", "cannot allocate memory", "cannot map pages", "failed to reserve", "failed to commit", "failed to allocate",
	"failed to create new OS thread", "pthread_create failed", "VirtualAlloc of", "too many address space collisions",
}

// limitReached reports whether a line of the runtime's says that a limit was
// reached. A panic's value can say anything, but it follows "panic", and its
// later lines are indented.
func limitReached(line string) (Status, bool) {
	switch fromRuntime := strings.HasPrefix(line, "runtime") || strings.HasPrefix(line, fatalPrefix); {
	case !fromRuntime || strings.Contains(line, "panic"):
	case line == fatalPrefix+"stack overflow\n":
		return StackOverflow, true
	case slices.ContainsFunc(outOfMemoryMessages, func(words string) bool { return strings.Contains(line, words) }):
		return MemoryLimit, true
	}
	return 0, false
}

const fatalPrefix = "fatal error: "

func (c *crashLog) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = append(c.text, p[:min(len(p), maxCrashLog-len(c.text))]...)
	if _, _, known := c.cause(); known && c.fatal != nil {
		c.fatal()
		c.fatal = nil
	}
	return len(p), nil
}

// onFatal has f called once the cause of a crash is known.
func (c *crashLog) onFatal(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fatal = f
}

// cause finds the line of the log that says why the worker crashed.
func (c *crashLog) cause() (status Status, line string, ok bool) {
	for line := range strings.Lines(string(c.text)) {
		if status, ok := limitReached(line); ok {
			return status, "", true
		}
		if text, whole := strings.CutSuffix(line, "\n"); whole && strings.HasPrefix(line, fatalPrefix) {
			return Crashed, text, true
		}
	}
	return 0, "", false
}

// CrashStatus reads the standard error of a Go runtime that crashed. The line is for a Crashed status.
func CrashStatus(stderr string) (status Status, line string, ok bool) {
	return (&crashLog{text: []byte(stderr)}).cause()
}

// excerpt is the first line of the log, ready to follow an error message.
func (c *crashLog) excerpt() string {
	if line, _, _ := strings.Cut(string(c.text), "\n"); line != "" {
		return ": " + line
	}
	return ""
}
