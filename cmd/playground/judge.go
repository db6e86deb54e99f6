package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/lessons/run/unconfined"
)

const judgeUsage = `Usage: playground judge [-engine E] PROBLEM FILE
       playground judge PROBLEM -- COMMAND ARG...

Judges a .go, .py, .java or .cpp file, or any command that reads stdin. If it is
wrong, prints a small input that shows it. A program that is not Go runs with
your own tools and rights, unconfined.

The exit code is 0 if it is accepted, 1 if it is not, and 125 if it could not be
judged. PROBLEM is the path of a problem's folder, a problem of the book or of -content,
or one of %s.
`

// A judging is one call of playground judge.
type judging struct {
	cmd     *cli.Command
	config  *run.Config
	status  *cli.StatusLine
	content *string
	lang    *string
	// problem and either file or command are the operands.
	problem, file string
	command       []string
	// parts has the files of a folder's reference, generator and checker.
	parts map[string]string
	// programs are those that are not Go, to be closed.
	programs []*unconfined.Program
}

func judgeFile(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("playground judge", fmt.Sprintf(judgeUsage, strings.Join(judge.Judge{}.Problems(), ", ")))
	g := &judging{cmd: cmd, content: cmd.ContentFlag(), config: cmd.RunnerFlags(), lang: cmd.LangFlag(), status: cli.NewStatusLine(), parts: map[string]string{}}
	if !g.readOperands(args) {
		return cmd.Misuse("give a PROBLEM and one FILE, or a PROBLEM, -- and a command")
	}
	if !signal.Ignored(syscall.SIGHUP) {
		// Closing the terminal does not reach a program in a group of its own.
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	result, err := g.judge(ctx)
	for _, program := range g.programs {
		program.Close()
	}
	g.status.Show("")
	if refusal, ok := err.(*unconfined.CompileError); ok && ctx.Err() == nil {
		fmt.Printf("%s\n\n%s\n", judge.CompileError, refusal.Output)
		return cli.ExitFailure
	}
	switch {
	case ctx.Err() != nil:
		return cli.ExitInterrupted
	case err != nil:
		cmd.Notice(err.Error())
		return exitNotRun
	case result.Fault != nil:
		printFault(os.Stdout, cmp.Or(g.parts[result.Fault.Part], result.Fault.Part+".go"), result.Fault)
		return exitNotRun
	}
	printVerdict(os.Stdout, g.name(), result)
	switch result.Verdict {
	case judge.Accepted:
		return 0
	case judge.Unsupported:
		return exitNotRun
	case judge.CompileError:
		if filepath.Ext(g.file) != ".go" {
			cmd.Notice(g.file + " was read as Go: for a language other than Go, Python, Java and C++, give a command after --")
		}
	}
	return cli.ExitFailure
}

func (g *judging) readOperands(args []string) bool {
	if i := slices.Index(args, "--"); i >= 0 {
		args, g.command = args[:i], args[i+1:]
	}
	operands := g.cmd.Operands(args)
	// Before a PROBLEM or a Go file, -- only ends the flags.
	if len(operands) == 0 || len(g.command) == 1 && filepath.Ext(g.command[0]) == ".go" {
		operands, g.command = append(operands, g.command...), nil
	}
	switch {
	case len(operands) == 2 && len(g.command) == 0:
		g.problem, g.file = operands[0], operands[1]
	case len(operands) == 1 && len(g.command) > 0:
		g.problem = operands[0]
	default:
		return false
	}
	return true
}

// name is what a message calls the program.
func (g *judging) name() string {
	if g.file == "" {
		return g.command[0]
	}
	return g.file
}

func (g *judging) judge(ctx context.Context) (judge.Result, error) {
	runner, err := run.NewRunner(*g.config)
	if err != nil {
		return judge.Result{}, err
	}
	defer runner.Close()
	j := judge.New(runner)
	// Mazebook's other problems are content, like a teacher's.
	if *g.content != "" || !slices.Contains(j.Problems(), g.problem) && !isFolder(g.problem, nil) {
		book, err := cli.LoadBook(*g.content)
		if err != nil {
			return judge.Result{}, err
		}
		cli.PrintFaults(*g.content, book.Faults)
		j.Pairs, j.Rules = book.Pairs, book.Rules
	}
	req := judge.Request{Problem: g.problem}
	if isFolder(g.problem, j.Problems()) {
		if req, err = g.loadFolder(ctx); err != nil {
			return judge.Result{}, err
		}
	}
	req.Lang = *g.lang
	var program *unconfined.Program
	switch {
	case g.file == "":
		program, err = unconfined.Command(g.command, g.config.Limits)
	case unconfined.Knows(g.file):
		program, err = g.compile(ctx, g.file)
	default:
		req.Source, err = readSource(g.file, g.config.Limits.Source)
	}
	if err != nil {
		return judge.Result{}, err
	}
	if program != nil {
		program.Lang, req.Programs.Submission = *g.lang, program.Run
	}
	result, err := j.Submit(ctx, req, func(p judge.Progress) { g.status.Show(describeProgress(p)) })
	if program != nil {
		result.Engine = run.Engine(program.Name)
	}
	return result, err
}

// compile gets a Python, Java or C++ file ready.
func (g *judging) compile(ctx context.Context, file string) (*unconfined.Program, error) {
	limits := g.config.Limits
	limits.Time = 0 // the language's own, unless one is given
	g.cmd.Visit(func(f *flag.Flag) {
		if f.Name == "max-time" {
			limits.Time = g.config.Limits.Time
		}
	})
	if _, err := readSource(file, limits.Source); err != nil {
		return nil, err
	}
	g.status.Show("compiling " + filepath.Base(file))
	program, err := unconfined.Compile(ctx, file, limits)
	if err == nil {
		g.programs = append(g.programs, program)
	}
	return program, err
}

func describeProgress(p judge.Progress) string {
	switch p.Stage {
	case "cases":
		return fmt.Sprintf("case %d of %d", p.Done, p.Total)
	case "made":
		return fmt.Sprintf("trying inputs that the judge makes: run %d", p.Done)
	case "search":
		return fmt.Sprintf("looking for a small counterexample: run %d", p.Done)
	}
	return fmt.Sprintf("looking for the cause: run %d", p.Done)
}
