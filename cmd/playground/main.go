// Playground serves the book and runs the reader's edits, or from the terminal runs
// a file, judges a program or reports on a class.
package main

import (
	"context"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/run"
)

func main() {
	run.ServeIfWorker()
	cli.Main(func(ctx context.Context, args []string) int {
		if len(args) > 0 && args[0] == "run" {
			return runFile(ctx, args[1:])
		}
		if len(args) > 0 && args[0] == "judge" {
			return judgeFile(ctx, args[1:])
		}
		if len(args) > 0 && args[0] == "report" {
			return reportClass(ctx, args[1:])
		}
		return serve(ctx, args)
	})
}
