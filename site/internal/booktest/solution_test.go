package booktest

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

var caseCounts = map[string]int{
	"maze": 11, "maze7": 10, "knight": 10, "keys": 14,
	"islands": 4, "spread": 4, "wall": 4, "line": 4,
}

// forEachSolution runs test on each problem's complete solution, in both languages.
func forEachSolution(t *testing.T, test func(t *testing.T, problem string, cell *lessons.Cell)) {
	book := loadBook(t)
	for _, lang := range []string{"ko", "en"} {
		for problem := range caseCounts {
			t.Run(lang+"/"+problem, func(t *testing.T) {
				found := false
				for _, page := range book.Lessons[lang] {
					for _, cell := range page.Cells {
						if cell.ID == "solution-"+problem {
							found = true
							test(t, problem, cell)
						}
					}
				}
				if !found {
					t.Errorf("no lesson has the cell solution-%s", problem)
				}
			})
		}
	}
}

func TestSolutionsPassEveryCase(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	runner, err := run.NewRunner(run.Config{Limits: run.Limits{Time: patience}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	forEachSolution(t, func(t *testing.T, problem string, cell *lessons.Cell) {
		t.Parallel()
		inputs, _ := fs.Glob(content.FS, "problems/"+problem+"/*.in")
		if len(inputs) < caseCounts[problem] {
			t.Fatalf("found %d cases, want at least %d", len(inputs), caseCounts[problem])
		}
		for _, input := range inputs {
			res, err := runner.Run(t.Context(), cell.Request(readContent(t, input)))
			if err != nil {
				t.Fatal(err)
			}
			want := readContent(t, strings.TrimSuffix(input, ".in")+".out")
			if res.Status != run.OK || res.Stdout != want {
				t.Errorf("%s: got %s, %q, %v; want %q", input, res.Status, res.Stdout, res.Diagnostics, want)
			}
		}
	})
}

func readContent(t *testing.T, name string) string {
	t.Helper()
	data, err := content.FS.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Readers paste the solutions into online judges, some of which have Go 1.18.
func TestSolutionsAreWholeGo118Programs(t *testing.T) {
	known := go118Library(t)
	config := types.Config{GoVersion: "go1.18", Importer: importer.Default()}
	forEachSolution(t, func(t *testing.T, _ string, cell *lessons.Cell) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, cell.ID, cell.Source, 0)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		pkg, err := config.Check("main", fset, []*ast.File{file}, info)
		if err != nil {
			t.Fatal(err)
		}
		for ident, obj := range info.Uses {
			if obj.Pkg() != nil && obj.Pkg() != pkg && !known[libraryName(obj)] {
				t.Errorf("%s: Go 1.18 has no %s", fset.Position(ident.Pos()), libraryName(obj))
			}
		}
	})
}

// libraryName returns "bufio.NewReader", or "bufio.Reader.Read" for a method.
func libraryName(obj types.Object) string {
	name := obj.Name()
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		receiver := types.TypeString(fn.Signature().Recv().Type(), func(*types.Package) string { return "" })
		name = strings.TrimPrefix(receiver, "*") + "." + name
	}
	return obj.Pkg().Path() + "." + name
}

// apiLine captures the package, a method's type and the name. A field goes by its name alone.
var apiLine = regexp.MustCompile(`(?m)^pkg ([\w/]+), (?:method \(\*?(\w+)\)|type (\w+) interface,|type \w+ struct,|\w+) (\w+)`)

// go118Library reads the names in Go 1.18's library from the toolchain's own lists.
func go118Library(t *testing.T) map[string]bool {
	var lists []string
	for _, pattern := range []string{"go1.txt", "go1.[1-9].txt", "go1.1[0-8].txt"} {
		matches, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "api", pattern))
		lists = append(lists, matches...)
	}
	if len(lists) == 0 {
		t.Skip("this toolchain has no api folder; one installed from go.dev/dl has")
	}
	names := map[string]bool{}
	for _, list := range lists {
		data, err := os.ReadFile(list)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range apiLine.FindAllStringSubmatch(string(data), -1) {
			names[strings.TrimSuffix(m[1]+"."+m[2]+m[3], ".")+"."+m[4]] = true
		}
	}
	return names
}
