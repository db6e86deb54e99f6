// Package cli holds what the site and playground commands share: flags, help,
// version, signals, and loading the book.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
)

// Exit codes that both commands use.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitInterrupted = 130
)

// Main exits with what command returns. Ctrl-C or the closing of the terminal
// ends command's context, so that it can stop its workers and remove its files.
// A second Ctrl-C ends the process at once.
func Main(command func(ctx context.Context, args []string) int) {
	ctx, stop := signal.NotifyContext(context.Background(), StopSignals()...)
	context.AfterFunc(ctx, func() {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // a closing terminal may send two
		stop()
	})
	os.Exit(command(ctx, os.Args[1:]))
}

// StopSignals returns the signals that ask a command to end. Under nohup, SIGHUP is not one.
func StopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// A Command is a set of flags, with -help and -version.
type Command struct {
	*flag.FlagSet
	usage   string
	version *bool
}

// NewCommand returns a command whose help starts with usage.
func NewCommand(name, usage string) *Command {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &Command{flags, usage, flags.Bool("version", false, "print the version and exit")}
}

// Operands parses args, in which flags may also follow operands, and returns
// the operands. It exits after -help, -version or a wrong flag.
func (c *Command) Operands(args []string) []string {
	var operands []string
	for {
		err := c.Parse(args)
		switch {
		case errors.Is(err, flag.ErrHelp):
			fmt.Printf("%s\nFlags:\n", c.usage)
			c.SetOutput(os.Stdout)
			c.PrintDefaults()
			os.Exit(0)
		case err != nil:
			os.Exit(c.Misuse("%v", err))
		case *c.version:
			fmt.Printf("%s (Mazebook) %s %s %s/%s\n", c.Name(), version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			os.Exit(0)
		case c.NArg() == 0:
			return operands
		}
		operands, args = append(operands, c.Arg(0)), c.Args()[1:]
	}
}

// Notice prints a line on standard error under the command's name.
func (c *Command) Notice(line string) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", c.Name(), line)
}

// Fail prints err and returns ExitFailure.
func (c *Command) Fail(err error) int {
	c.Notice(err.Error())
	return ExitFailure
}

// Misuse prints what is wrong with the command line and returns ExitUsage.
func (c *Command) Misuse(format string, args ...any) int {
	c.Notice(fmt.Sprintf(format, args...))
	fmt.Fprintf(os.Stderr, "See %s -help.\n", c.Name())
	return ExitUsage
}

// Cause strips a file error of the system call's name and the path.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
