package sandbox

import (
	"os"
	"strconv"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// confineWorker is guest.Enter for a worker, which may link cgo.
func confineWorker() error {
	memory, err := strconv.ParseInt(os.Args[2], 10, 64)
	if err != nil {
		return err
	}
	startThreads()
	if err := guest.LimitMemory(memory, 0); err != nil {
		return err
	}
	if err := landlockWorker(); err != nil {
		return err
	}
	return guest.Seccomp()
}
