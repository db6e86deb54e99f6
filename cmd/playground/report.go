package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/cmd/internal/class"
	"github.com/mazebook/mazebook/cmd/internal/cli"
	"github.com/mazebook/mazebook/lessons/run"
)

const reportUsage = `Usage: playground report [-html] [-out FILE] [-content DIR] FILE.json...

Turns readers' export files, or folders of them, into a table of who has solved
what: CSV for a spreadsheet, or a page. Every stored solution is judged again.
A file that cannot be read is named and left out, and the exit code is then 1.
`

func reportClass(ctx context.Context, args []string) int {
	cmd := cli.NewCommand("playground report", reportUsage)
	content, config := cmd.ContentFlag(), cmd.RunnerFlags()
	lang := cmd.ChoiceFlag("lang", "the `language` of the report", "en", "ko")
	asPage := cmd.Bool("html", false, "write a page, which also has the commonest counterexamples and hints")
	out := cmd.String("out", "", "write to this `file` (default standard output)")
	operands := cmd.Operands(args)
	if len(operands) == 0 {
		return cmd.Misuse("give the export files, or their folder")
	}
	if strings.EqualFold(filepath.Ext(*out), ".json") {
		return cmd.Misuse("-out %s could write over an export: name a .csv or .html file", *out)
	}
	book, err := cli.LoadBook(*content)
	if err != nil {
		return cmd.Fail(err)
	}
	if cli.PrintFaults(*content, book.Faults); len(book.Faults) > 0 {
		return cmd.Fail(errors.New("the book has faults, so its exercises cannot be judged"))
	}
	report := class.Read(book, *lang, exportFiles(operands))
	for _, unread := range report.Unread {
		cmd.Notice(fmt.Sprintf(report.Say("leftOut"), unread.File, unread.Reason))
	}
	if len(report.Readers) == 0 {
		return cmd.Fail(errors.New("there is no export file to report on"))
	}

	runner, err := run.NewRunner(*config)
	if err != nil {
		return cmd.Fail(err)
	}
	defer runner.Close()
	status := cli.NewStatusLine()
	err = report.Judge(ctx, runner, func(done, total int) { status.Show(fmt.Sprintf("judging again: %d of %d", done, total)) })
	if status.Show(""); ctx.Err() != nil {
		return cli.ExitInterrupted
	}
	var text bytes.Buffer
	if err == nil && *asPage {
		err = report.WriteHTML(&text)
	} else if err == nil {
		err = report.WriteCSV(&text)
	}
	if err == nil && *out != "" {
		err = os.WriteFile(*out, text.Bytes(), 0o644)
	} else if err == nil {
		_, err = text.WriteTo(os.Stdout)
	}
	if err != nil {
		return cmd.Fail(err)
	} else if len(report.Unread) > 0 {
		return cli.ExitFailure
	}
	return 0
}

// exportFiles looks into folders, and expands the patterns that a Windows shell leaves alone.
func exportFiles(operands []string) (files []string) {
	for _, operand := range operands {
		paths, _ := filepath.Glob(operand)
		if _, err := os.Stat(operand); err == nil || len(paths) == 0 {
			paths = []string{operand}
		}
		for _, root := range paths {
			if info, err := os.Stat(root); err != nil || !info.IsDir() {
				files = append(files, filepath.Clean(root))
				continue
			}
			_ = fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
				// A zip made on a Mac has a hidden twin of each file.
				if err != nil || !d.IsDir() && strings.EqualFold(filepath.Ext(name), ".json") && !strings.HasPrefix(d.Name(), "._") {
					files = append(files, filepath.Join(root, name))
				}
				return nil
			})
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
