package lessons

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/content"
)

// embeddedSamples drops faults, which loading the embedded book itself reports.
var embeddedSamples = sync.OnceValue(func() map[string]string {
	return (&loader{Book: &Book{}}).readSamples(newFolder(content.FS))
})

// loadSamples takes the embedded samples, then the folder's own, which replace
// those of the same name.
func (l *loader) loadSamples() {
	l.samples = maps.Clone(embeddedSamples())
	maps.Copy(l.samples, l.readSamples(l.folder))
	for _, name := range slices.Sorted(maps.Keys(l.samples)) {
		l.Samples = append(l.Samples, Input{name, l.samples[name]})
	}
}

func (l *loader) readSamples(f *folder) map[string]string {
	samples := map[string]string{}
	for _, root := range []string{"problems", "samples"} {
		for _, group := range l.list(f, root) {
			for _, file := range l.list(f, group) {
				name, ok := strings.CutSuffix(strings.TrimPrefix(file, root+"/"), ".in")
				if !ok {
					continue
				}
				if _, repeated := samples[name]; repeated {
					l.Faults.add(file, 1, "repeated sample %q: problems/%s.in has that name too", name, name)
					continue
				}
				text, _ := l.readText(f, file, maxSampleBytes)
				if text != "" && !strings.HasSuffix(text, "\n") {
					text += "\n"
				}
				samples[name] = text
			}
		}
	}
	return samples
}
