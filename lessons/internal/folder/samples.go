package folder

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/internal/printed"
)

// Samples holds the inputs that a cell may name, by a name such as "maze/classic-4x6".
type Samples map[string]string

// builtInSamples drops faults, which loading the embedded book itself reports.
var builtInSamples = sync.OnceValue(func() Samples { return New(content.FS, ignore, ignore).ownSamples() })

// Samples returns Mazebook's own samples and the folder's, which replace those of the same name.
func (f *Folder) Samples() Samples {
	samples := maps.Clone(builtInSamples())
	maps.Copy(samples, f.ownSamples())
	return samples
}

func (f *Folder) ownSamples() Samples {
	samples := Samples{}
	for _, root := range []string{"problems", "samples"} {
		for _, group := range f.list(root) {
			for _, file := range f.list(group) {
				name, ok := strings.CutSuffix(strings.TrimPrefix(file, root+"/"), ".in")
				if !ok {
					continue
				}
				if _, repeated := samples[name]; repeated {
					f.fault(file, 1, "repeated sample %q: problems/%s.in has that name too", name, name)
					continue
				}
				samples[name] = f.sample(file)
			}
		}
	}
	return samples
}

func (f *Folder) sample(file string) string {
	text, _ := f.text(file, maxSampleBytes)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// Advice says what to write in place of a name that is not among the samples.
func (s Samples) Advice(unknown string) string {
	var near []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if path.Dir(name) == path.Dir(unknown) || path.Base(name) == unknown {
			near = append(near, name)
		}
	}
	if len(near) == 0 {
		return "GROUP/NAME stands for problems/GROUP/NAME.in or samples/GROUP/NAME.in"
	}
	return "try " + printed.Shorten(strings.Join(near, ", "))
}
