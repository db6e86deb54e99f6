// Site builds the offline book: it runs every cell, checks the lessons against
// what the cells print, and writes static pages.
package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site"
)

const usage = `Usage: site [-content DIR] [-out DIR] [-check]

Site runs every cell of the book and writes it as static pages, which open from
a folder or from any web host. It reports every fault with its file and line,
and a build that fails leaves the last one whole.
`

func main() { cli.Main(build) }

func build(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("site", usage)
	content := cmd.ContentFlag()
	out := cmd.String("out", "dist", "write the book into this `folder`")
	checkOnly := cmd.Bool("check", false, "verify the book and write nothing")
	config := cmd.LimitFlags()
	if operands := cmd.Operands(args); len(operands) > 0 {
		return cmd.Misuse("unexpected argument %q; a content folder goes after -content", operands[0])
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

	outcome := "no faults"
	if *checkOnly {
		err = check(ctx, book, runner)
	} else {
		err = site.Build(ctx, book, runner, *out, site.BuildOptions{Notice: cmd.Notice})
		outcome = "open " + filepath.Join(*out, "index.html")
	}
	faults, faulty := errors.AsType[lessons.Faults](err)
	switch {
	case err == nil:
		fmt.Printf("Checked %s; %s\n", size(book), outcome)
		return 0
	case ctx.Err() != nil:
		cmd.Notice("interrupted; nothing was written")
		return cli.ExitInterrupted
	case faulty:
		cli.PrintFaults(*content, faults)
		return cmd.Fail(fmt.Errorf("%s; nothing was written", count(len(faults), "fault")))
	default:
		return cmd.Fail(err)
	}
}

func check(ctx context.Context, book *lessons.Book, runner *run.Runner) error {
	_, faults, err := lessons.NewVerifier(runner.Run).Book(ctx, book)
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
