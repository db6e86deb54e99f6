// Site builds the offline book: it runs every cell, checks the lessons against
// what the cells print, and writes static pages.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

const usage = `Usage: site [-content DIR] [-out DIR] [-check] [-update]
       site new DIR

Site runs every cell of the book and writes it as static pages, which open from
a folder or from any web host. It reports every fault with its file and line,
and a build that fails leaves the last one whole.
`

func main() {
	run.ServeIfWorker()
	cli.Main(func(ctx context.Context, args []string) int {
		if len(args) > 0 && args[0] == "new" {
			return newBook(args[1:])
		}
		return build(ctx, args)
	})
}

func build(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("site", usage)
	content := cmd.ContentFlag()
	out := cmd.String("out", "dist", "write the book into this `folder`")
	checkOnly := cmd.Bool("check", false, "verify the book and write nothing")
	update := cmd.Bool("update", false, "rewrite the output fences that differ, then verify; build only if -out is given")
	config := cmd.LimitFlags()
	if operands := cmd.Operands(args); len(operands) > 0 {
		return cmd.Misuse("unexpected argument %q; a content folder goes after -content", operands[0])
	}
	if *update {
		if *checkOnly {
			return cmd.Misuse("-check writes nothing, so it cannot go with -update, which verifies too")
		}
		if *content = cli.FolderToEdit(*content); *content == "" {
			return cmd.Misuse("-update needs -content DIR: the embedded book cannot change")
		}
		*checkOnly = true
		cmd.Visit(func(f *flag.Flag) { *checkOnly = *checkOnly && f.Name != "out" })
	}
	if !*checkOnly {
		if err := checkOutDir(*out, *content); err != nil {
			return cmd.Fail(err)
		}
	}
	book, err := cli.LoadBook(*content)
	if err != nil {
		return cmd.Fail(err)
	}
	runner, err := run.NewRunner(*config)
	if err != nil {
		return cmd.Fail(err)
	}
	defer runner.Close()

	status := cli.NewStatusLine()
	verifier := lessons.NewVerifier(runner.Run)
	verifier.Progress = func(p lessons.Progress) { status.Show(describeProgress(p)) }
	outcome, unwritten := "no faults", "nothing was written"
	if *update {
		book, err = updateFences(ctx, verifier, book, *content, status)
		unwritten = "no page was built"
	}
	switch {
	case err != nil:
	case *checkOnly:
		err = check(ctx, verifier, book)
	default:
		notice := func(line string) { status.Show(""); cmd.Notice(line) }
		warn := func(warning lessons.Fault) { status.Show(""); cli.PrintWarning(*content, warning) }
		err = site.Build(ctx, book, runner, *out, site.BuildOptions{Notice: notice, Warning: warn, Progress: verifier.Progress, Verifier: verifier})
		outcome = "open " + filepath.Join(*out, "index.html")
	}
	status.Show("")
	faults, faulty := errors.AsType[lessons.Faults](err)
	switch {
	case err == nil:
		fmt.Printf("Checked %s; %s\n", size(book), outcome)
		return 0
	case ctx.Err() != nil:
		cmd.Notice("interrupted; " + unwritten)
		return cli.ExitInterrupted
	case faulty:
		cli.PrintFaults(*content, faults)
		return cmd.Fail(fmt.Errorf("%s; %s", count(len(faults), "fault"), unwritten))
	default:
		return cmd.Fail(err)
	}
}

// updateFences returns the book as it is afterwards.
func updateFences(ctx context.Context, verifier *lessons.Verifier, book *lessons.Book, dir string, status *cli.StatusLine) (*lessons.Book, error) {
	report, err := verifier.Update(ctx, book, dir)
	status.Show("")
	if err != nil {
		return nil, err
	}
	cli.PrintFaults(dir, report)
	return cli.ReadBook(dir)
}

func describeProgress(p lessons.Progress) string {
	switch p.Stage {
	case "cells":
		return fmt.Sprintf("running cells: %d of %d runs", p.Done, p.Total)
	case "problems":
		return fmt.Sprintf("checking problems: %d of %d", p.Done, p.Total)
	case "exercises":
		return fmt.Sprintf("judging exercises: %d of %d programs", p.Done, p.Total)
	}
	return "making the pages, and the browser's engine if this is the first build"
}

func check(ctx context.Context, verifier *lessons.Verifier, book *lessons.Book) error {
	_, faults, err := verifier.Book(ctx, book)
	if err != nil {
		return err
	}
	return faults.Err()
}

func size(book *lessons.Book) string {
	pages, cells := book.Pages(), 0
	for _, page := range pages {
		cells += len(page.Cells)
	}
	return count(cells, "cell") + " in " + count(len(pages), "page")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
