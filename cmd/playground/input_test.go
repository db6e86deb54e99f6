package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"
)

func TestReadTextDecodesWindowsFiles(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":          "4 길",
		"UTF-8 with BOM": "\uFEFF4 길",
		"UTF-16LE":       "\xff\xfe4\x00 \x00\x38\xae",
		"UTF-16BE":       "\xfe\xff\x004\x00 \xae\x38",
	} {
		if got, err := readText(strings.NewReader(data), len("4 길"), "-max"); got != "4 길" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRunSaysThatItWaitsForInput(t *testing.T) {
	t.Parallel()
	dir := writeFiles(t, map[string]string{"echo.go": "var n int\nfmt.Scan(&n)\nfmt.Print(n)"})
	cmd := exec.CommandContext(t.Context(), "playground", "run", "echo.go")
	var stdout strings.Builder
	cmd.Dir, cmd.Stdout = dir, &stdout
	keyboard, _ := cmd.StdinPipe()
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(line, "waiting for the program's input") {
		t.Errorf("stderr = %q", line)
	}
	io.WriteString(keyboard, "7\n")
	keyboard.Close()
	if err := cmd.Wait(); err != nil || stdout.String() != "7" {
		t.Errorf("got %q, %v; want 7", stdout.String(), err)
	}
}
