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
			want, _ := l.readText(l.folder, file, maxSampleBytes)
			l.Pairs[id] = append(l.Pairs[id], judge.Pair{Name: name, Stdin: l.samples[id+"/"+name], Want: want})
		}
	}
}
