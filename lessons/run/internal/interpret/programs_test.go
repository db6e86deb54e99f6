package interpret

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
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

func (p program) expect(t *testing.T, stdout, exit string) {
	t.Helper()
	if want := p.file("stdout"); stdout != want {
		t.Errorf("stdout differs: %s", firstDifference(stdout, want))
	}
	if want := p.file("exit"); exit != want {
		t.Errorf("exit is %q, want %q", exit, want)
	}
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"(end)", "\n"), strings.Split(want+"(end)", "\n")
	i := 0
	for gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d\n got %s\nwant %s", i+1, gotLines[i], wantLines[i])
}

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

func describeExit(code int, message string) string {
	if code == 0 {
		return ""
	}
	return strings.TrimSpace(fmt.Sprint(code, " ", message)) + "\n"
}

func TestProgramsPrintWhatGoPrints(t *testing.T) {
	for _, p := range programs(t) {
		for mode, checked := range map[string]bool{"plain": false, "checked": true} {
			t.Run(p.name()+"/"+mode, func(t *testing.T) {
				var stdout bytes.Buffer
				restarted := false
				env := Env{Stdin: []byte(p.file("stdin")), Stdout: &stdout, Stderr: new(bytes.Buffer)}
				env.Restart = func() { stdout.Reset(); restarted = true }
				outcome, fault := run(mustCheck(t, p.file("main.go")), env, checked)
				if fault != nil || outcome.Refusal != nil {
					t.Fatalf("%v\n%v", outcome.Refusal, fault)
				}
				message := ""
				if outcome.Crash != nil {
					message = outcome.Crash.Message
				}
				p.expect(t, stdout.String(), describeExit(outcome.ExitCode, message))
				// A second attempt would hide a fault of the first.
				if restarted && outcome.Crash == nil {
					t.Error("the first attempt panicked")
				}
			})
		}
	}
}

var crashMessage = regexp.MustCompile(`(?ms)^((?:panic|fatal error): .*?)\n(?:\[signal |\ngoroutine )`)

func TestExpectationsAreGos(t *testing.T) {
	all, module := programs(t), t.TempDir()
	write := func(path, text string) {
		os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write(filepath.Join(module, "go.mod"), "module programs\n\ngo 1.26\n")
	for _, p := range all {
		write(filepath.Join(module, p.name(), "main.go"), p.file("main.go"))
	}
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", "bin/", "./...")
	build.Dir, build.Env = module, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, p := range all {
		t.Run(p.name(), func(t *testing.T) {
			var stdout, stderr strings.Builder
			command := exec.Command(filepath.Join(module, "bin", p.name()))
			command.Stdin, command.Stdout, command.Stderr = strings.NewReader(p.file("stdin")), &stdout, &stderr
			command.Run()
			message := ""
			if match := crashMessage.FindStringSubmatch(stderr.String()); match != nil {
				message = match[1]
			}
			exit := describeExit(command.ProcessState.ExitCode(), message)
			if !*update {
				p.expect(t, stdout.String(), exit)
				return
			}
			var files []txtar.File
			for _, section := range [][2]string{{"main.go", p.file("main.go")}, {"stdin", p.file("stdin")}, {"stdout", stdout.String()}, {"exit", exit}} {
				if section[1] != "" {
					files = append(files, txtar.File{Name: section[0], Data: []byte(section[1])})
				}
			}
			write(p.path, string(txtar.Format(&txtar.Archive{Comment: p.archive.Comment, Files: files})))
		})
	}
}
