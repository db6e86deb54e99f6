package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

// exitNotRun is for every ending that is not the program's own.
const exitNotRun = 125

const runUsage = `Usage: playground run [-engine E] [-shape FILE] FILE.go < input

Runs one Go file as the playground would, and gives the program's stdout, stderr
and exit code. The exit code is 125 if the file does not compile, needs what the
playground does not have, or reaches a limit, and if the input does not fit -shape.
`

func runFile(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("playground run", runUsage)
	config := cmd.RunnerFlags()
	lang := cmd.LangFlag()
	shapeFile := cmd.String("shape", "", "run only if the input fits the shape in this `file`")
	operands := cmd.Operands(args)
	if len(operands) != 1 {
		return cmd.Misuse("give exactly one FILE.go, and the input after <")
	}
	file := operands[0]
	result, err := execute(ctx, cmd, *config, file, *shapeFile, *lang)
	if ctx.Err() != nil {
		return cli.ExitInterrupted
	}
	if err == nil {
		_, err = os.Stdout.WriteString(result.Stdout)
	}
	if err != nil {
		cmd.Notice(err.Error())
		return exitNotRun
	}
	os.Stderr.WriteString(report(file, result))
	if result.Status == run.OK || result.Status == run.RuntimeError {
		return result.ExitCode
	}
	return exitNotRun
}

func execute(ctx context.Context, cmd *cli.Command, config run.Config, file, shapeFile, lang string) (run.Result, error) {
	runner, err := run.NewRunner(config)
	if err != nil {
		return run.Result{}, err
	}
	defer runner.Close()
	source, err := readSource(file, config.Limits.Source)
	if err != nil {
		return run.Result{}, err
	}
	var shape string
	if shapeFile != "" {
		if shape, err = readSource(shapeFile, config.Limits.Source); err != nil {
			return run.Result{}, err
		}
	}
	stdin, err := readStdin(ctx, config.Limits.Stdin, cmd.Notice)
	if err == nil && shapeFile != "" {
		err = lessons.CheckInput(shape, stdin, lang)
	}
	if err != nil {
		return run.Result{}, err
	}
	return runner.Run(ctx, run.Request{Source: source, Stdin: stdin, Lang: lang})
}

// report is the program's stderr, then the diagnostics as editors read them.
func report(file string, result run.Result) string {
	var b strings.Builder
	b.WriteString(result.Stderr)
	if len(result.Diagnostics) > 0 && result.Stderr != "" && !strings.HasSuffix(result.Stderr, "\n") {
		b.WriteByte('\n')
	}
	for _, d := range result.Diagnostics {
		b.WriteString(file)
		for _, n := range []int{d.Line, d.Column} {
			if n > 0 {
				fmt.Fprintf(&b, ":%d", n)
			}
		}
		fmt.Fprintf(&b, ": %s\n", d.Message)
		if d.Hint != "" {
			fmt.Fprintf(&b, "\t%s\n", d.Hint)
		}
	}
	return b.String()
}
