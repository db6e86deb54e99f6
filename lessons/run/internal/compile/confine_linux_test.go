package compile

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

func TestAProgramPastTheLibraryIsConfined(t *testing.T) {
	if !guest.HasLandlock() || !guest.HasSeccomp() {
		t.Skip("this kernel lacks Landlock or seccomp")
	}
	const guestPath = supportModule + "/sandbox/guest"
	b := newBuilder(t, time.Minute, "fmt", "os", "syscall", guestPath)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	text, err := os.ReadFile("testdata/reach.go")
	if err != nil {
		t.Fatal(err)
	}
	// build puts more code after the program's imports, and returns it with its input.
	build := func(more string) (*Program, string) {
		file := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := b.Build(t.Context(), unchecked(strings.Replace(string(text), "\n)\n", "\n)\n"+more+"\n", 1)))
		if err != nil {
			t.Fatal(err)
		}
		return p, fmt.Sprintln(file, listener.Addr().(*net.TCPAddr).Port)
	}
	// under runs the program outside the sandbox, with one call to package guest.
	under := func(call string) string {
		p, stdin := build(fmt.Sprintf("import %q\nvar _ = guest.%s()", guestPath, call))
		cmd := exec.Command(p.path())
		cmd.Stdin, cmd.Env = strings.NewReader(stdin), []string{}
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}

	if got := under("HasSeccomp"); got != "read write create remove connect signal done" {
		t.Errorf("with no guard the program reached only %q", got)
	}
	if got := under("Seccomp"); got != "done" {
		t.Errorf("under seccomp alone it reached %q", got)
	}
	want := "done"
	if guest.LandlockVersion() < 6 {
		want = "signal " + want
	}
	if guest.LandlockVersion() < 4 {
		want = "connect " + want
	}
	if got := under("Landlock"); got != want {
		t.Errorf("under Landlock alone it reached %q", got)
	}
	p, stdin := build(fmt.Sprintf("import _ %q", supportPath))
	exit, err := p.Run(t.Context(), stdin, sandbox.Limits{Time: time.Minute, Memory: 128 << 20, Output: 1000})
	if err != nil || string(exit.Stdout) != "done" {
		t.Errorf("in the sandbox it reached %q: %v", exit.Stdout, err)
	}
}
