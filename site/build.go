package site

import (
	"context"
	"maps"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/site/internal/assets"
	"github.com/mazebook/mazebook/site/internal/output"
	"github.com/mazebook/mazebook/site/internal/pages"
	"github.com/mazebook/mazebook/site/internal/typeset"
)

// BuildOptions adjusts [Build]. The zero value is ready to use.
type BuildOptions struct {
	// Notice is told, in one line, of what the book will do without, such as
	// the code editor where npm is missing. By default no one is told.
	Notice func(line string)
	// Warning is told of each formula that cannot be read, and so is shown as its TeX.
	Warning func(lessons.Fault)
	// Progress is told how far the build has come. After the stages of a
	// [lessons.Verifier] comes "pages", which has no count.
	Progress func(lessons.Progress)
	// Verifier, if set, runs the cells in place of a new one, so that those that it
	// has run already are not run again. It reports its own progress.
	Verifier *lessons.Verifier
}

// Build runs every cell of book and writes the offline book into dir. If the
// book has faults, the error is a [lessons.Faults] that lists them all. The
// pages run a reader's edits themselves, under the runner's limits.
//
// A build that fails leaves dir as it was. One that succeeds removes the pages
// that an earlier build wrote and the book no longer has. Neither deletes or
// replaces anyone else's file.
func Build(ctx context.Context, book *lessons.Book, runner *run.Runner, dir string, opts BuildOptions) error {
	verifier := opts.Verifier
	if verifier == nil {
		verifier = lessons.NewVerifier(runner.Run)
		verifier.Progress = opts.Progress
	}
	results, faults, err := verifier.Book(ctx, book)
	if err != nil {
		return err
	}
	if len(faults) > 0 {
		return faults
	}
	if opts.Progress != nil {
		opts.Progress(lessons.Progress{Stage: "pages"})
	}
	files, err := fixedFiles(book)
	if err != nil {
		return err
	}
	engine, err := assets.Engine(ctx, runner.Limits())
	if err != nil && opts.Notice != nil && ctx.Err() == nil {
		opts.Notice(err.Error())
	}
	maps.Copy(files, engine)
	options := pages.Options{Results: results, NoEngine: assets.WhyNoEngine(err)}
	var paths []string
	for _, page := range pages.List(book) {
		paths = append(paths, page.Path)
		if files[page.Path], err = page.Render(options); err != nil {
			return err
		}
	}
	fromNPM, fetched := editorFiles(ctx, opts.Notice)
	if maps.Copy(files, fromNPM); fetched {
		typesetPages(ctx, book, files, paths, opts)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return output.Write(dir, files)
}

func typesetPages(ctx context.Context, book *lessons.Book, files map[string][]byte, paths []string, opts BuildOptions) {
	unread, err := typeset.Pages(ctx, files, paths)
	if err != nil && opts.Notice != nil && ctx.Err() == nil {
		opts.Notice(err.Error())
	}
	told := map[lessons.Formula]bool{} // a statement may serve both languages
	for _, f := range book.Formulas {
		if why, failed := unread[f.TeX]; failed && !told[f] && opts.Warning != nil {
			told[f] = true
			opts.Warning(lessons.Fault{File: f.File, Line: f.Line, Message: "this formula is shown as its TeX: " + why})
		}
	}
}
