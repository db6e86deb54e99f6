package engine

import (
	_ "embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
)

const module = "github.com/mazebook/mazebook"

// goSum has go.sum's lines for the modules that the engine imports. A test keeps
// them the same, so the module cache that built this binary has these modules.
//
//go:embed modules.sum
var goSum string

// mainFile is cmd/wasm/main.go without its comments. No package can embed that file.
const mainFile = `package main

import "` + module + `/lessons/wasm"

func main() { wasm.Serve() }
`

// moduleFiles returns a module that holds the engine alone, by path.
func moduleFiles() (map[string][]byte, error) {
	goMod := "module " + module + "\n\ngo 1.26.0\n\n"
	for line := range strings.Lines(goSum) {
		if fields := strings.Fields(line); !strings.HasSuffix(fields[1], "/go.mod") {
			goMod += fmt.Sprintf("require %s %s\n", fields[0], fields[1])
		}
	}
	files := map[string][]byte{"go.mod": []byte(goMod), "go.sum": []byte(goSum), "cmd/wasm/main.go": []byte(mainFile)}
	// The judge imports the package of the problems' shapes.
	shapes, _ := fs.Glob(content.FS, "problems/*/shape.txt")
	for _, name := range append(shapes, "problems/problems.go") {
		data, err := content.FS.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files["content/"+name] = data
	}
	source := lessons.EngineSource()
	return files, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			files["lessons/"+name], err = fs.ReadFile(source, name)
		}
		return err
	})
}
