package sandbox

import (
	"regexp"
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

var (
	fatalLine = regexp.MustCompile(`(?m)^(fatal error: .*)\n`)
	// The runtime's words for memory that was refused, on Linux and Windows.
	memoryWords = regexp.MustCompile(`out of memory|cannot allocate memory|cannot map pages|failed to (reserve|commit|allocate|create new OS thread)|pthread_create failed|VirtualAlloc of|too many address space collisions`)
)

func (c *crashLog) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = append(c.text, p[:min(len(p), maxCrashLog-len(c.text))]...)
	if c.fatal != nil && fatalLine.Match(c.text) {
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

// cause tells what a worker that has been waited for died of, if it said.
func (c *crashLog) cause() (ending Ending, line string, ok bool) {
	switch m := fatalLine.FindSubmatch(c.text); {
	case m != nil && string(m[1]) == "fatal error: stack overflow":
		return OutOfStack, "", true
	case memoryWords.Match(c.text):
		return OutOfMemory, "", true
	case m != nil:
		return Fatal, string(m[1]), true
	}
	return 0, "", false
}

// excerpt is the first line of the log, ready to follow an error message.
func (c *crashLog) excerpt() string {
	if line, _, _ := strings.Cut(string(c.text), "\n"); line != "" {
		return ": " + line
	}
	return ""
}
