package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mazebook/mazebook/cmd/internal/cli"
)

func readSource(name string, limit int) (string, error) {
	var source string
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		source, err = readText(file, limit, "-max-source")
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, cli.Cause(err))
	}
	return source, nil
}

// readStdin reads all of the input, since a program starts only once it has it.
// Rather than seem to hang, it says what it is waiting for.
func readStdin(ctx context.Context, limit int, notice func(string)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = readText(os.Stdin, limit, "-max-stdin")
		done <- err
	}()
	for waiting := time.After(patience()); ; {
		select {
		case err := <-done:
			if err != nil {
				return "", fmt.Errorf("cannot read the input: %w", cli.Cause(err))
			}
			return text, nil
		case <-waiting:
			notice("waiting for the program's input; type it, and end it with " + endOfInputKeys())
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// patience is short for a terminal. A pipe is usually another program at work,
// but it is also how Git Bash and some editors pass on the keyboard.
func patience() time.Duration {
	info, err := os.Stdin.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return 3 * time.Second
	}
	return 300 * time.Millisecond
}

func endOfInputKeys() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// readText also reads UTF-16 with a BOM, which is what > writes in Windows PowerShell.
func readText(r io.Reader, limit int, limitFlag string) (string, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = fmt.Errorf("it is larger than the limit of %s (see %s)", cli.Size(limit), limitFlag)
	}
	return string(data), err
}
