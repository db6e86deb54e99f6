package lessons

import (
	"path"
	"slices"
	"strings"

	"github.com/mazebook/mazebook/lessons/judge"
)

// loadPairs matches each problems/ID/NAME.out with the sample beside it.
func (l *loader) loadPairs() {
	l.Pairs = map[string][]judge.Pair{}
	for _, dir := range l.list(l.folder, "problems") {
		id, files := path.Base(dir), l.list(l.folder, dir)
		for _, file := range files {
			stem, ok := strings.CutSuffix(file, ".out")
			if !ok {
				continue
			}
			name := path.Base(stem)
			if !slices.Contains(files, stem+".in") {
				l.Faults.add(file, 1, "an answer without its input: add %s.in beside it", name)
				continue
			}
			text, _ := l.readText(l.folder, file, maxSampleBytes)
			want := strings.Join(append(visibleLines(text), ""), "\n")
			l.Pairs[id] = append(l.Pairs[id], judge.Pair{Name: name, Stdin: l.samples[id+"/"+name], Want: want})
		}
		l.warnOfUnjudged(id, files)
	}
}

// warnOfUnjudged finds the parts of a book's own problem that the judge will not see.
func (l *loader) warnOfUnjudged(id string, files []string) {
	if slices.Contains(judge.Judge{}.Problems(), id) {
		return
	}
	for _, file := range files {
		stem, isInput := strings.CutSuffix(file, ".in")
		switch paired := len(l.Pairs[id]) > 0; {
		case paired && isInput && !slices.Contains(files, stem+".out"):
			l.Warnings.add(file, 1, "this input is not judged: add %s.out beside it", path.Base(stem))
		case !paired && isMarkdown(file):
			l.Warnings.add(file, 1, "this problem is not in the book: add NAME.in and NAME.out beside its statement")
		case isMarkdown(file) && !slices.Contains([]string{"statement.ko.md", "statement.en.md"}, path.Base(file)):
			l.Warnings.add(file, 1, "this file is ignored: a statement is statement.ko.md or statement.en.md")
		}
	}
}
