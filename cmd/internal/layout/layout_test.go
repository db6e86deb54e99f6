// Package layout_test checks the shape of the repository itself.
package layout_test

import (
	"go/parser"
	"go/token"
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
var layers = []string{"cmd", "site", "lessons", "lessons/judge", "lessons/run", "lessons/internal/scene", "lessons/internal/trace", "lessons/internal/shape", "content"}

// layerOf returns the index of the most specific layer that holds dir, or -1.
func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if i := slices.Index(layers, dir); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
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
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				checked++
				if layerOf(imported) < layerOf(path.Dir(name)) {
					t.Errorf("%s imports %s, which is above it in %q", name, imported, layers)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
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
