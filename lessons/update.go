package lessons

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/internal/textfile"
)

// Update rewrites the output fences that differ from what their cells print, in
// the folder dir that b was loaded from, and changes no other byte. It returns
// a line for each such fence, saying what it did or why it could not. A cell
// that does not end as expected keeps its fence.
//
// No file is replaced until all are written in full, and each is replaced whole.
func (v *Verifier) Update(ctx context.Context, b *Book, dir string) (report Faults, err error) {
	results, _, err := v.Page(ctx, b.Pages()...)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f := newFolder(root.FS())
	var staged [][2]string // a temporary file, and the file that it is to replace
	defer func() {
		for _, s := range staged {
			root.Remove(s[0])
		}
	}()
	for _, page := range b.Pages() {
		outdated := slices.DeleteFunc(page.Programs(), func(cell *Cell) bool {
			runs := results[cell]
			return cell.output == nil || runs == nil || runs[0].Status != cell.Expect || outputDifference(*cell.output, runs[0].Stdout) == ""
		})
		if len(outdated) == 0 {
			continue
		}
		old, err := f.read(page.File, maxPageBytes)
		if err != nil || f.digests[page.File] != b.digests[page.File] {
			return nil, fmt.Errorf("%s changed while its cells ran; nothing was rewritten", page.File)
		}
		data := old
		// From the bottom up, so that the lines above keep their numbers.
		for _, cell := range slices.Backward(outdated) {
			stdout := results[cell][0].Stdout
			rewritten, err := withOutput(data, cell.outputLine, stdout)
			switch diff := outputDifference(*cell.output, stdout); {
			case err != nil:
				report.add(page.File, cell.outputLine, "cannot rewrite the output of %s: %v", cell.subject(), err)
				continue
			case cell.solves:
				report.add(page.File, cell.outputLine, "rewrote the GOAL of exercise %s from its solution, so check that the task still asks for it: %s", cell.ID, diff)
			default:
				report.add(page.File, cell.outputLine, "rewrote the output of cell %s: %s", cell.ID, diff)
			}
			data = rewritten
		}
		if bytes.Equal(data, old) {
			continue
		}
		name := f.entries[page.File].stored
		temporary := path.Join(path.Dir(name), ".update-"+rand.Text())
		staged = append(staged, [2]string{temporary, name})
		if err := writeLike(root, temporary, name, data); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w; nothing was rewritten", page.File, err)
		}
	}
	for _, s := range staged {
		if err := root.Rename(s[0], s[1]); err != nil {
			return nil, fmt.Errorf("cannot replace %s, though the pages before it were rewritten: %w", s[1], err)
		}
	}
	report.sort()
	return report, nil
}

// withOutput returns a file with stdout in the fence that opens at line.
func withOutput(data []byte, line int, stdout string) ([]byte, error) {
	before, err := codeIn(data)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(before, func(code markdown.Code) bool { return code.Line == line })
	data, err = textfile.Edit(data, func(text string) string { return markdown.Refill(text, before[at], visibleLines(stdout)) })
	if err != nil {
		return nil, err
	}
	if len(data) > maxPageBytes {
		return nil, fmt.Errorf("the page would pass its limit of %d MiB", maxPageBytes>>20)
	}
	// Reading it back shows that the fence holds the output, and that nothing spilled.
	after, err := codeIn(data)
	unchanged := func(a, b markdown.Code) bool { return a.Info == b.Info && (a.Line == line || a.Text == b.Text) }
	if err != nil || !slices.EqualFunc(before, after, unchanged) || outputDifference(after[at].Text, stdout) != "" {
		return nil, errors.New("a fence cannot hold it as it is: look for control characters, bytes that are not text, or decomposed letters")
	}
	return data, nil
}

func codeIn(data []byte) ([]markdown.Code, error) {
	data, _ = textfile.Decode(data)
	text, err := textfile.Clean(data)
	return markdown.Parse(text).Code, err
}

// writeLike writes a new file with the permissions of model.
func writeLike(root *os.Root, name, model string, data []byte) error {
	info, err := root.Stat(model)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Chmod(info.Mode().Perm()), file.Sync(), file.Close())
}
