package folder

import (
	"path"
	"sync"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons/judge"
)

// BuiltInRules returns the rules of Mazebook's own problems, which must not be changed.
var BuiltInRules = sync.OnceValue(func() map[string]judge.Rules {
	return New(content.FS, ignore, ignore).Rules(BuiltInPairs(), builtInShapes())
})

// Rules returns what each problem that has pairs has besides, by its id.
func (f *Folder) Rules(pairs map[string][]judge.Pair, shapes Shapes) map[string]judge.Rules {
	all := map[string]judge.Rules{}
	for id := range pairs {
		dir := path.Join("problems", id)
		rules := f.programsIn(dir)
		rules.Shape = shapes[id]
		switch {
		case rules.Generator != "" && rules.Reference == "":
			f.warn(dir+"/generator.go", 1, "this generator is not used: add reference.go beside it, to answer its inputs")
		case rules.Reference != "" && rules.Generator == "" && rules.Shape == "" && !f.Has(path.Join(dir, shapeFile)):
			f.warn(dir+"/reference.go", 1, "no inputs are made for this reference: add %s or generator.go beside it", shapeFile)
		}
		all[id] = rules
	}
	return all
}

func (f *Folder) programsIn(dir string) judge.Rules {
	read := func(name string) (source string) {
		if file := path.Join(dir, name); f.Has(file) {
			source, _ = f.text(file, MaxPageBytes)
		} else if near := f.asWindowsFinds(file); near != "" {
			f.warn(near, 1, "this file is ignored: its name must be %s, in small letters", name)
		}
		return source
	}
	return judge.Rules{Reference: read("reference.go"), Generator: read("generator.go"), Checker: read("checker.go")}
}

// Problem reads a folder that is itself one problem.
func (f *Folder) Problem() ([]judge.Pair, judge.Rules) {
	pairs, rules := f.pairsIn(".", func(name string) string { return f.sample(name + ".in") }), f.programsIn(".")
	if !f.Has(shapeFile) {
		return pairs, rules
	}
	s, text := f.shape(shapeFile)
	if rules.Shape = text; s != nil {
		for _, pair := range pairs {
			_, err := s.Read(pair.Stdin)
			f.misfit(pair.Name+".in", err)
		}
	}
	return pairs, rules
}
