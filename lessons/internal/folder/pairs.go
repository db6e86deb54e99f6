package folder

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/internal/fence"
	"github.com/mazebook/mazebook/lessons/internal/printed"
	"github.com/mazebook/mazebook/lessons/judge"
)

// BuiltInPairs returns the pairs of Mazebook's own problems, which must not be changed.
var BuiltInPairs = sync.OnceValue(func() map[string][]judge.Pair {
	return New(content.FS, ignore, ignore).Pairs(builtInSamples())
})

// Pairs matches each problems/ID/NAME.out with the sample beside it, and returns them by ID.
func (f *Folder) Pairs(samples Samples) map[string][]judge.Pair {
	pairs := map[string][]judge.Pair{}
	for _, dir := range f.list("problems") {
		id := path.Base(dir)
		if found := f.pairsIn(dir, func(name string) string { return samples[id+"/"+name] }); len(found) > 0 {
			pairs[id] = found
		}
		f.warnOfUnjudged(id, f.list(dir), len(pairs[id]) > 0)
	}
	return pairs
}

func (f *Folder) pairsIn(dir string, input func(name string) string) (pairs []judge.Pair) {
	files := f.list(dir)
	for _, file := range files {
		stem, ok := strings.CutSuffix(file, ".out")
		if !ok {
			continue
		}
		name := path.Base(stem)
		if !slices.Contains(files, stem+".in") {
			f.fault(file, 1, "an answer without its input: add %s.in beside it", name)
			continue
		}
		text, _ := f.text(file, maxSampleBytes)
		pairs = append(pairs, judge.Pair{Name: name, Stdin: input(name), Want: strings.Join(append(printed.Lines(text), ""), "\n")})
	}
	return pairs
}

// otherPairName matches what other judges call their files, and ours in capitals.
var otherPairName = regexp.MustCompile(`(?i)\.(in|out|ans)(\.txt)?$`)

// warnOfUnjudged finds the parts of a book's own problem that the judge will not see.
func (f *Folder) warnOfUnjudged(id string, files []string, paired bool) {
	if slices.Contains(judge.Judge{}.Problems(), id) {
		return
	}
	if paired && !fence.IsID(id) {
		f.warn("problems/"+id, 1, "no cell can name this problem: for its folder use letters and digits, with - or _ between them")
	}
	for _, file := range files {
		stem, isInput := strings.CutSuffix(file, ".in")
		switch {
		case paired && isInput && !slices.Contains(files, stem+".out"):
			f.warn(file, 1, "this input is not judged: add %s.out beside it", path.Base(stem))
		case !isInput && path.Ext(file) != ".out" && otherPairName.MatchString(file):
			f.warn(file, 1, "this file is ignored: a pair is NAME.in and NAME.out")
		case !paired && isMarkdown(file):
			f.warn(file, 1, "this problem is not in the book: add NAME.in and NAME.out beside its statement")
		case isMarkdown(file) && !slices.Contains([]string{"statement.ko.md", "statement.en.md"}, path.Base(file)):
			f.warn(file, 1, "this file is ignored: a statement is statement.ko.md or statement.en.md")
		}
	}
}
