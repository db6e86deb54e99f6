package booktest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

func TestRealGoAgreesWithEveryCell(t *testing.T) {
	t.Parallel()
	v := verifiedBook(t)
	m := &module{dir: t.TempDir(), files: fstest.MapFS{}}
	commands := map[*lessons.Cell][]string{}
	for _, page := range v.book.Pages() {
		for _, cell := range page.Programs() {
			source, diagnostics := run.Standalone(cell.Request(""))
			switch {
			case len(diagnostics) == 0:
				commands[cell] = m.add(t, source)
			case cell.Expect != run.CompileError && cell.Expect != run.Unsupported:
				t.Errorf("%s:%d: no main.go: %v", page.File, cell.Line, diagnostics)
			}
		}
	}
	m.build(t)

	for _, page := range v.book.Pages() {
		for _, cell := range page.Programs() {
			if commands[cell] == nil || cell.Expect == run.Unsupported {
				continue // its page shows a message, not an output
			}
			for i, shown := range v.results[cell] {
				if err := compare(t.Context(), commands[cell], cell.Inputs[i].Text, shown); err != nil {
					t.Errorf("%s:%d: cell %s on %q: %v", page.File, cell.Line, cell.ID, cell.Inputs[i].Name, err)
				}
			}
		}
	}
}

// compare runs a compiled cell and checks it against the result in its page.
func compare(ctx context.Context, command []string, stdin string, shown run.Result) error {
	// Real Go has other limits, so a run that met one of ours need only not succeed soon.
	limited := slices.Contains([]run.Status{run.TimeLimit, run.MemoryLimit, run.OutputLimit}, shown.Status)
	timeout := patience
	if limited {
		timeout = time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	var stdout bytes.Buffer
	if !limited {
		cmd.Stdout = &stdout
	}
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited && !limited {
		return err
	}
	if code := cmd.ProcessState.ExitCode(); limited && code == 0 || !limited && code != shown.ExitCode {
		return fmt.Errorf("the page shows %s with exit code %d, but under Go it is %d", shown.Status, shown.ExitCode, code)
	}
	if !limited && stdout.String() != shown.Stdout {
		return fmt.Errorf("the page shows\n%s\nbut Go prints\n%s", shown.Stdout, &stdout)
	}
	return nil
}

// A module builds many programs at once. Linking takes most of the time, so
// those that can become packages of one binary, which runs the one it is told to.
type module struct {
	dir    string
	files  fstest.MapFS
	shared []string // the packages of the shared binary
}

// add returns the command that runs source once the module is built.
func (m *module) add(t *testing.T, source string) []string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "main.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprint("cell", len(m.files))
	if !canShareBinary(file, source) {
		m.write(name, source)
		return []string{filepath.Join(m.dir, "bin", name)}
	}
	m.write(name, source[:file.Name.Pos()-1]+name+source[file.Name.End()-1:]+"\nfunc MainOfCell() { main() }\n")
	m.shared = append(m.shared, name)
	return []string{filepath.Join(m.dir, "bin", "shared"), name}
}

func (m *module) write(pkg, source string) {
	m.files[pkg+"/main.go"] = &fstest.MapFile{Data: []byte(source)}
}

// canShareBinary reports whether a program neither prints its package's name nor
// does anything before main, which would happen in the other programs' runs too.
func canShareBinary(file *ast.File, source string) bool {
	ok := !strings.Contains(source, "%T") && !strings.Contains(source, "%#v")
	for _, decl := range file.Decls {
		if fn, isFunc := decl.(*ast.FuncDecl); isFunc {
			ok = ok && fn.Name.Name != "init"
			continue
		}
		for n := range ast.Preorder(decl) {
			if call, isCall := n.(*ast.CallExpr); isCall {
				callee := types.ExprString(call.Fun)
				ok = ok && (callee == "make" || callee == "len" || strings.HasPrefix(callee, "bufio.New"))
			}
		}
	}
	return ok
}

func (m *module) build(t *testing.T) {
	t.Helper()
	var imports, cases strings.Builder
	for _, name := range m.shared {
		fmt.Fprintf(&imports, "import %q\n", "cells/"+name)
		fmt.Fprintf(&cases, "case %q: %s.MainOfCell()\n", name, name)
	}
	m.write("shared", fmt.Sprintf("package main\nimport \"os\"\n%sfunc main() {\nswitch os.Args[1] {\n%s}\n}\n", &imports, &cases))
	m.files["go.mod"] = &fstest.MapFile{Data: []byte("module cells\n\ngo 1.26\n")}
	if err := os.CopyFS(m.dir, m.files); err != nil {
		t.Fatal(err)
	}
	// With -trimpath the build cache serves the next run's temporary folder too.
	cmd := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-buildvcs=false", "-o", "bin/", "./...")
	cmd.Dir, cmd.Env = m.dir, append(os.Environ(), "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
}
