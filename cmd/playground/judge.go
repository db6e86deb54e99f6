package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

const judgeUsage = `Usage: playground judge [-engine E] PROBLEM FILE.go

Judges one Go file and, if it is wrong, prints a small input that shows it. The
exit code is 0 only if it is accepted. The problems are
%s, and those of -content.
`

func judgeFile(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("playground judge", fmt.Sprintf(judgeUsage, strings.Join(judge.Judge{}.Problems(), ", ")))
	content := cmd.ContentFlag()
	config := cmd.RunnerFlags()
	lang := cmd.LangFlag()
	operands := cmd.Operands(args)
	if len(operands) != 2 {
		return cmd.Misuse("give a PROBLEM and one FILE.go")
	}
	file := operands[1]
	source, err := readSource(file, config.Limits.Source)
	if err != nil {
		return cmd.Fail(err)
	}
	runner, err := run.NewRunner(*config)
	if err != nil {
		return cmd.Fail(err)
	}
	defer runner.Close()
	j := judge.New(runner)
	if *content != "" {
		book, err := cli.LoadBook(*content)
		if err != nil {
			return cmd.Fail(err)
		}
		cli.PrintFaults(*content, book.Faults)
		j.Pairs, j.Rules = book.Pairs, book.Rules
	}

	status := cli.NewStatusLine()
	result, err := j.Submit(ctx, judge.Request{Problem: operands[0], Source: source, Lang: *lang}, func(p judge.Progress) {
		status.Show(describeProgress(p))
	})
	status.Show("")
	switch {
	case ctx.Err() != nil:
		return cli.ExitInterrupted
	case err != nil:
		return cmd.Fail(err)
	}
	printVerdict(os.Stdout, file, result)
	if result.Verdict != judge.Accepted {
		return cli.ExitFailure
	}
	return 0
}

func describeProgress(p judge.Progress) string {
	switch p.Stage {
	case "cases":
		return fmt.Sprintf("case %d of %d", p.Done, p.Total)
	case "search":
		return fmt.Sprintf("looking for a small counterexample: run %d", p.Done)
	}
	return fmt.Sprintf("looking for the cause: run %d", p.Done)
}
