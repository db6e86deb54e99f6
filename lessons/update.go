package lessons

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/folder"
	"github.com/mazebook/mazebook/lessons/internal/markdown"
	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/internal/textfile"
)

// Update rewrites the output fences that differ from what their cells print, in
// the folder dir that b was loaded from, and changes no other byte. It returns
// a line for each such fence, saying what it did or why it could not. A cell
// that does not end as expected keeps its fence.
//
// No file is replaced until all are written in full, and each is replaced whole.
func (v *Verifier) Update(ctx context.Context, b *Book, dir string) (report Faults, err error) {
	results, _, err := v.Pages(ctx, b.Pages()...)
	if err != nil {
		return nil, err
	}
	var edits []folder.Edit
	for _, page := range b.Pages() {
		outdated := slices.DeleteFunc(page.Programs(), func(cell *Cell) bool {
			runs := results[cell]
			return cell.output == nil || runs == nil || runs[0].Status != cell.Expect || printed.Difference(*cell.output, runs[0].Stdout) == ""
		})
		if len(outdated) == 0 {
			continue
		}
		edits = append(edits, folder.Edit{File: page.File, Change: func(data []byte) []byte {
			// From the bottom up, so that the lines above keep their numbers.
			for _, cell := range slices.Backward(outdated) {
				var note string
				data, note = updateFence(data, cell, results[cell][0].Stdout)
				report.add(page.File, cell.outputLine, "%s", note)
			}
			return data
		}})
	}
	if err := folder.Rewrite(dir, b.digests, edits); err != nil {
		return nil, err
	}
	report.sort()
	return report, nil
}

// updateFence returns a file with stdout in the cell's output fence, if it can, and says what it did.
func updateFence(data []byte, cell *Cell, stdout string) (_ []byte, note string) {
	rewritten, err := withOutput(data, cell.outputLine, stdout)
	switch diff := printed.Difference(*cell.output, stdout); {
	case err != nil:
		return data, fmt.Sprintf("cannot rewrite the output of %s: %v", cell.subject(), err)
	case cell.solves:
		return rewritten, fmt.Sprintf("rewrote the GOAL of exercise %s from its solution, so check that the task still asks for it: %s", cell.ID, diff)
	default:
		return rewritten, fmt.Sprintf("rewrote the output of cell %s: %s", cell.ID, diff)
	}
}

// withOutput returns a file with stdout in the fence that opens at line.
func withOutput(data []byte, line int, stdout string) ([]byte, error) {
	before, err := codeIn(data)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(before, func(code markdown.Code) bool { return code.Line == line })
	data, err = textfile.Edit(data, func(text string) string { return markdown.Refill(text, before[at], printed.Lines(stdout)) })
	if err != nil {
		return nil, err
	}
	if len(data) > folder.MaxPageBytes {
		return nil, fmt.Errorf("the page would pass its limit of %d MiB", folder.MaxPageBytes>>20)
	}
	// Reading it back shows that the fence holds the output, and that nothing spilled.
	after, err := codeIn(data)
	unchanged := func(a, b markdown.Code) bool { return a.Info == b.Info && (a.Line == line || a.Text == b.Text) }
	if err != nil || !slices.EqualFunc(before, after, unchanged) || printed.Difference(after[at].Text, stdout) != "" {
		return nil, errors.New("a fence cannot hold it as it is: look for control characters, bytes that are not text, or decomposed letters")
	}
	return data, nil
}

func codeIn(data []byte) ([]markdown.Code, error) {
	data, _ = textfile.Decode(data)
	text, err := textfile.Clean(data)
	return markdown.Parse(text).Code, err
}
