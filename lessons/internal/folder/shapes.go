package folder

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge"
)

const shapeFile = "shape.txt"

// Shapes holds the text of each shape under the name of its folder, such as
// "maze", and under the names of that folder's samples. One with a fault is "".
type Shapes map[string]string

var builtInShapes = sync.OnceValue(func() Shapes {
	shapes := Shapes{}
	New(content.FS, ignore, ignore).addShapes(shapes, builtInSamples(), nil)
	return shapes
})

// Shapes returns Mazebook's own shapes and the folder's, and checks that each of
// the folder's fits the samples beside it.
func (f *Folder) Shapes(samples Samples, pairs map[string][]judge.Pair) Shapes {
	shapes := maps.Clone(builtInShapes())
	for id, own := range pairs {
		// Other pairs may be another problem, which only shares a name with ours.
		if !slices.Equal(own, BuiltInPairs()[id]) {
			delete(shapes, id)
		}
	}
	f.addShapes(shapes, samples, pairs)
	return shapes
}

func (f *Folder) addShapes(shapes Shapes, samples Samples, pairs map[string][]judge.Pair) {
	own := map[string]*shape.Shape{}
	dirs := slices.Concat(f.list("problems"), f.list("samples"))
	for _, dir := range dirs {
		group, file := path.Base(dir), path.Join(dir, shapeFile)
		if _, repeated := own[group]; repeated && f.Has(file) {
			f.fault(file, 1, "repeated shape %q: problems/%s/%s has that name too", group, group, shapeFile)
		} else if f.Has(file) {
			own[group], shapes[group] = f.shape(file)
		} else if near := f.asWindowsFinds(file); near != "" {
			f.warn(near, 1, "this file is ignored: a shape is %s, in small letters", shapeFile)
		}
	}
	for _, dir := range dirs {
		group := path.Base(dir)
		for _, file := range f.list(dir) {
			stem, isSample := strings.CutSuffix(path.Base(file), ".in")
			if !isSample {
				continue
			}
			name := group + "/" + stem
			if shapes[name] = shapes[group]; own[group] == nil {
				continue
			}
			// Only what is judged has to keep the ranges.
			read := own[group].ReadLoosely
			if slices.ContainsFunc(pairs[group], func(p judge.Pair) bool { return p.Name == stem }) {
				read = own[group].Read
			}
			_, err := read(samples[name])
			f.misfit(file, err)
		}
	}
}

// misfit reports the error, if any, of reading an input by its shape.
func (f *Folder) misfit(file string, err error) {
	if misfit, ok := errors.AsType[*shape.Error](err); ok {
		f.fault(file, max(1, misfit.Line), "this input does not fit %s: %v", shapeFile, misfit)
	}
}

// shape returns nil and "" for a file with a fault.
func (f *Folder) shape(file string) (*shape.Shape, string) {
	text, ok := f.text(file, MaxPageBytes)
	if !ok {
		return nil, ""
	}
	s, err := shape.Parse(text)
	if unreadable, ok := errors.AsType[*shape.Error](err); ok {
		f.fault(file, max(1, unreadable.Line), "%s", unreadable.Reason())
		return nil, ""
	}
	return s, text
}

// Names lists what a cell may give as its shape.
func (s Shapes) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return strings.Contains(name, "/") })
}
