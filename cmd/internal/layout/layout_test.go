// Package layout_test checks the shape of the repository itself.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/mazebook/mazebook/"
)

// layers lists folders from the top down. Imports may only point down.
var layers = []string{"cmd", "site", "lessons", "lessons/judge", "lessons/run", "lessons/internal/scene", "lessons/internal/trace", "lessons/internal/shape", "lessons/internal/textfile", "content"}

// layerOf returns the index of the most specific layer that holds dir, or -1.
func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if i := slices.Index(layers, dir); i >= 0 {
			return i
		}
	}
	return -1
}

// forEachSourceFile visits every Go file but the tests, whatever its build tags.
func forEachSourceFile(t *testing.T, visit func(name string, file *ast.File)) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, d.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
		if err == nil {
			visit(name, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func ourImports(file *ast.File) (dirs []string) {
	for _, spec := range file.Imports {
		if dir, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	forEachSourceFile(t, func(name string, file *ast.File) {
		for _, imported := range ourImports(file) {
			checked++
			if layerOf(imported) < layerOf(path.Dir(name)) {
				t.Errorf("%s imports %s, which is above it in %q", name, imported, layers)
			}
		}
	})
	if checked == 0 {
		t.Fatal("no import was checked")
	}
}

// Python, Java, C++ and commands run unconfined, so the package that starts them
// must be out of reach of every route, page and build, on every system.
func TestOnlyTheJudgeCommandStartsUnconfinedPrograms(t *testing.T) {
	const unconfined = "lessons/run/unconfined"
	var users []string
	forEachSourceFile(t, func(name string, file *ast.File) {
		if slices.Contains(ourImports(file), unconfined) {
			users = append(users, name)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			use, _ := n.(*ast.SelectorExpr)
			if use != nil && types.ExprString(use) == "sandbox.Command" && path.Dir(name) != unconfined {
				t.Errorf("%s uses sandbox.Command, which confines nothing", name)
			}
			return true
		})
	})
	if want := []string{"cmd/playground/folder.go", "cmd/playground/judge.go"}; !slices.Equal(users, want) {
		t.Errorf("%s is imported by %q, want %q", unconfined, users, want)
	}
}

func TestTopLevel(t *testing.T) {
	// Git's list, because a reader's own files may lie about in a clone.
	tracked, err := exec.Command("git", "-C", root, "ls-files", "-z").Output()
	if err != nil || len(tracked) == 0 {
		t.Skip("not a Git clone")
	}
	allowed := []string{"README.md", "go.mod", "go.sum", "cmd", "content", "lessons", "site"}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(tracked), "\x00"), "\x00") {
		top, _, _ := strings.Cut(name, "/")
		if !strings.HasPrefix(top, ".") && !slices.Contains(allowed, top) {
			t.Errorf("%s: the top level holds only dotfiles and %q", name, allowed)
		}
	}
}
