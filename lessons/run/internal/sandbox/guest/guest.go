// Package guest is what a sandboxed process does to itself before it runs a
// stranger's code: it limits its memory and gives up its rights.
//
// Workers import it, and its source is compiled into every program of the go
// engine, with no module at hand. So it uses the standard library alone.
package guest

import (
	"os"
	"strconv"
)

// NotePrefix starts a line of standard error that is not the runtime's.
const NotePrefix = "\x00"

// Unmute, on either stream of a program that starts muted, ends the part that is dropped.
const Unmute = "\x00mazebook: unmute\x01"

// The notes that a program sends first.
const (
	Started = "started"
	Refused = "refused"
)

// parent is the process's real standard error.
var parent os.File

// Enter makes a compiled program ready to run, or exits. The arguments are its
// memory limit, the part of it that its image takes, and the descriptor that
// becomes os.Stderr, so that only notes and the runtime reach the real one.
func Enter() {
	parent = *os.Stderr
	*os.Stderr = *os.NewFile(uintptr(argument(3)), "/dev/stderr") // package log may hold the pointer already
	memory, image := argument(1), argument(2)
	os.Clearenv()
	// The parent sends one byte once it has set its own limits on this process.
	_, err := os.Stdin.Read(make([]byte, 1))
	if err == nil {
		err = LimitMemory(memory, image)
	}
	if err == nil {
		err = Landlock()
	}
	if err == nil {
		err = Seccomp()
	}
	if err != nil {
		Note(Refused, err.Error())
		os.Exit(1)
	}
	Note(Started, "")
}

func argument(i int) int64 {
	n, err := strconv.ParseInt(os.Args[i], 10, 64)
	if err != nil {
		panic(err)
	}
	return n
}

// Note sends the parent a value of one line. The last one of a name counts.
func Note(name, value string) {
	_, _ = parent.WriteString(NotePrefix + name + " " + value + "\n") // fails only with the parent gone
}
