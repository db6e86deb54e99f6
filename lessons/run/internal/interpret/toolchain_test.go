package interpret

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A behaviour is what a run shows. Its exit is empty after a clean end, and
// otherwise has the exit code and the panic's message.
type behaviour struct{ stdout, exit string }

func (got behaviour) differenceFrom(want behaviour) string {
	if got.exit != want.exit {
		return fmt.Sprintf("exit is %q, want %q", got.exit, want.exit)
	}
	if got.stdout == want.stdout {
		return ""
	}
	gotLines, wantLines := strings.Split(got.stdout+"(end)", "\n"), strings.Split(want.stdout+"(end)", "\n")
	i := 0
	for gotLines[i] == wantLines[i] {
		i++
	}
	from := 0
	for from+60 < min(len(gotLines[i]), len(wantLines[i])) && gotLines[i][:from+60] == wantLines[i][:from+60] {
		from++
	}
	return fmt.Sprintf("stdout differs at line %d\n got %.200s\nwant %.200s", i+1, gotLines[i][from:], wantLines[i][from:])
}

func describeExit(code int, message string) string {
	if code == 0 {
		return ""
	}
	return strings.TrimSpace(fmt.Sprint(code, " ", message)) + "\n"
}

// Linking is most of a build, so all programs go into one binary. Go cannot
// import a package main: each is renamed to something of the same length, and
// its output is renamed back. All of them are initialised, but only the chosen
// one has streams meanwhile.
const (
	gateSource = `package gate
import "os"
var in, out = os.Stdin, os.Stdout
var Main func()
func Open() { os.Stdin, os.Stdout = in, out }
func Enter(name string, main *func()) bool {
	if os.Stdin, os.Stdout = nil, nil; name == os.Args[1] {
		Open()
		Main = func() { Open(); (*main)() }
	}
	return true
}`
	entrySource = `package mAin
import "batch/gate"
var gateEntry func()
var _ = gate.Enter("%d", &gateEntry)
func init() { gateEntry = main }`
)

var (
	renamedPackage = regexp.MustCompile(`mAin|batch/p\d+`)
	crashMessage   = regexp.MustCompile(`(?ms)^((?:panic|fatal error): .*?)\n(?:\[signal |\ngoroutine )`)
)

// buildWithGo returns a function that runs one of the sources as Go compiles it.
func buildWithGo(t testing.TB, sources ...string) func(index int, stdin string) behaviour {
	t.Helper()
	files := map[string]string{"go.mod": "module batch\n\ngo 1.26\n", "gate/gate.go": gateSource}
	imports := ""
	for i, source := range sources {
		files[fmt.Sprintf("p%d/entry.go", i)] = fmt.Sprintf(entrySource, i)
		files[fmt.Sprintf("p%d/main.go", i)] = strings.Replace(source, "package main", "package mAin", 1)
		imports += fmt.Sprintf("import _ \"batch/p%d\"\n", i)
	}
	files["main.go"] = "package main\nimport \"batch/gate\"\n" + imports + "func main() { gate.Main() }"
	module := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(module, name), text)
	}
	build := exec.Command("go", "build", "-trimpath", "-gcflags=-dwarf=false", "-ldflags=-s -w", "-o", "all.exe")
	build.Dir, build.Env = module, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(index int, stdin string) behaviour {
		var stdout, stderr strings.Builder
		command := exec.Command(filepath.Join(module, "all.exe"), fmt.Sprint(index))
		command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
		command.Run() // a failure is in the exit code
		message := ""
		if match := crashMessage.FindStringSubmatch(stderr.String()); match != nil {
			message = renamedPackage.ReplaceAllString(match[1], "main")
		}
		return behaviour{renamedPackage.ReplaceAllString(stdout.String(), "main"), describeExit(command.ProcessState.ExitCode(), message)}
	}
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
