// Package site shows a book that package lessons has loaded. [Build] writes it
// as a folder of static pages. [NewHandler] serves the same pages, with the
// routes that run a reader's edits.
//
// Build verifies the whole book first, and its pages run code in the browser. A
// handler verifies each lesson when it is first asked for, and its pages send
// code back to it. Both run programs with the runner that they are given, and
// leave it open.
//
// The routes are described in content/docs/commands.md.
package site

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/site/internal/assets"
	"github.com/mazebook/mazebook/site/internal/pages"
	"github.com/mazebook/mazebook/site/internal/search"
)

// coreFiles is bundled once, however often a watched book is reloaded.
var coreFiles = sync.OnceValues(assets.Core)

// fixedFiles returns the files that need neither a run nor npm, by site path.
func fixedFiles(book *lessons.Book) (map[string][]byte, error) {
	core, err := coreFiles()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	maps.Copy(files, core)
	for _, name := range slices.Sorted(maps.Keys(book.Files)) {
		// Windows and macOS would take it for the same file in any case.
		if lower := strings.ToLower(name); assets.Reserves(lower) || lower == search.Path {
			return nil, fmt.Errorf("%s: the site has a file of its own by this name; rename or move yours", name)
		}
		files[name] = book.Files[name]
	}
	files[search.Path], err = search.Index(pages.Texts(book))
	return files, err
}

// bundledEditor keeps only a success, since npm may be there the next time.
var bundledEditor atomic.Pointer[assets.Files]

// editorFiles returns the editor's files, or their stand-ins after a notice.
func editorFiles(ctx context.Context, notice func(string)) (_ map[string][]byte, real bool) {
	if files := bundledEditor.Load(); files != nil {
		return *files, true
	}
	files, err := assets.Editor(ctx)
	if err == nil {
		bundledEditor.Store(&files)
	} else if notice != nil && ctx.Err() == nil {
		notice(err.Error())
	}
	return files, err == nil
}
