package interpret

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/record"
)

var update = flag.Bool("update", false, "rewrite the stdout and exit sections of testdata/programs from the Go toolchain")

// A program is an archive of main.go, stdin, stdout and exit. The last is absent
// after a clean end, and otherwise has the exit code and the panic's message.
type program struct {
	path    string
	archive *txtar.Archive
}

func (p program) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".txtar") }

func (p program) file(name string) string {
	for _, file := range p.archive.Files {
		if file.Name == name {
			return string(file.Data)
		}
	}
	return ""
}

func (p program) expected() behaviour { return behaviour{p.file("stdout"), p.file("exit")} }

func programs(t testing.TB) []program {
	paths, _ := filepath.Glob("testdata/programs/*.txtar")
	var all []program
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, program{path, archive})
	}
	if len(all) == 0 {
		t.Fatal("no programs")
	}
	return all
}

func typeCheck(source string) (Program, error) {
	p := Program{Fset: token.NewFileSet(), Info: library.NewInfo()}
	file, err := parser.ParseFile(p.Fset, "main.go", source, parser.SkipObjectResolution)
	if err != nil {
		return p, err
	}
	p.Files = []*ast.File{file}
	config := types.Config{Importer: library.Importer(), GoVersion: "go1.26"}
	p.Package, err = config.Check("main", p.Fset, p.Files, p.Info)
	return p, err
}

func mustCheck(t testing.TB, source string) Program {
	t.Helper()
	p, err := typeCheck(source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var modes = []string{"plain", "checked", "traced"}

func differenceInAnyMode(modes []string, p Program, stdin string, want behaviour) string {
	for _, mode := range modes {
		var stdout bytes.Buffer
		restarted := false
		env := Env{Stdin: []byte(stdin), Stdout: &stdout, Stderr: io.Discard}
		env.Restart = func() { stdout.Reset(); restarted = true }
		if mode == "traced" {
			env.Trace = &record.Config{Place: func(pos token.Pos) (string, int) { return "", p.Fset.Position(pos).Line }, Deliver: func([]byte) {}}
		}
		result, fault := run(p, env, mode == "checked")
		message := ""
		if result.Crash != nil {
			message = result.Crash.Message
		}
		difference := behaviour{stdout.String(), describeExit(result.ExitCode, message)}.differenceFrom(want)
		switch {
		case fault != nil || result.Refusal != nil:
			difference = fmt.Sprintf("%v\n%v", result.Refusal, fault)
		case restarted && result.Crash == nil: // the second attempt would hide this
			difference = "the first attempt panicked"
		}
		if difference != "" {
			return fmt.Sprintf("in %s mode, %s", mode, difference)
		}
	}
	return ""
}

// TestTracingChangesNothing has the third mode.
func TestProgramsPrintWhatGoPrints(t *testing.T) {
	for _, p := range programs(t) {
		t.Run(p.name(), func(t *testing.T) {
			if difference := differenceInAnyMode(modes[:2], mustCheck(t, p.file("main.go")), p.file("stdin"), p.expected()); difference != "" {
				t.Errorf("%.1000s", difference)
			}
		})
	}
}

func TestExpectationsAreGos(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	all := programs(t)
	var sources []string
	for _, p := range all {
		sources = append(sources, p.file("main.go"))
	}
	runWithGo := buildWithGo(t, sources...)
	for i, p := range all {
		got := runWithGo(i, p.file("stdin"))
		if !*update {
			if difference := got.differenceFrom(p.expected()); difference != "" {
				t.Errorf("%s: %s", p.name(), difference)
			}
			continue
		}
		source, _ := format.Source([]byte(sources[i])) // it has been built
		var files []txtar.File
		for _, section := range [][2]string{{"main.go", string(source)}, {"stdin", p.file("stdin")}, {"stdout", got.stdout}, {"exit", got.exit}} {
			if section[1] != "" {
				files = append(files, txtar.File{Name: section[0], Data: []byte(section[1])})
			}
		}
		writeFile(t, p.path, string(txtar.Format(&txtar.Archive{Comment: p.archive.Comment, Files: files})))
	}
}
