package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func inMain(body string) string { return "package main\n\nfunc main() {\n" + body + "\n}\n" }

// rejected holds whole programs whose first fault must be the compiler's, in
// place and in wording.
var rejected = []string{
	inMain("x := 0\nwhile x < 3 {\nx++\n}"),
	inMain("x := 0\nwhile (x < 3) {\nx++\n}"),
	inMain("if true {\n}\nelse {\n}"),
	inMain("if true {") + "\nfunc f() {\n}\n",
	inMain("}"),
	inMain("if true\n{\n}"),
	inMain("for (i := 0; i < 3; i++) {\n}"),
	inMain("a := []int{\n1,\n2\n}"),
	inMain("println(1"),
	inMain("println(1 2)"),
	inMain("println(1))"),
	inMain("int x = 1"),
	inMain("x := "),
	inMain("x := 1 +* "),
	inMain("x := 1\ny := x++"),
	inMain("x := 1\n++x"),
	inMain("x := true ? 1 : 2"),
	inMain("_ = \"abc"),
	inMain("_ = 'ab'"),
	inMain("_ = ''"),
	inMain("_ = `abc"),
	inMain("var x"),
	inMain("var type int"),
	inMain("func f() {}"),
	inMain("/* open"),
	"package main\n\nfunc main()\n{\n}\n",
	"package main\n\nx := 1\n\nfunc main() {}\n",
	"package main\n\nfunc f()\n\nfunc main() {}\n",
	"package main\n\nfunc main() {}\n\nimport \"fmt\"\n",
	"package main\n\nimport \"fmt\"\n\nfunc main() {}\n",
	"package main\n\nfunc main() int { return 0 }\n",
	"package main\n\nfunc f() int {\n}\n\nfunc main() {}\n",
	"package main\n\nfunc f() {}\nfunc f() {}\nfunc main() {}\n",
	"package main\n\nimport \"os\"\n\nfunc main() { os.Foo() }\n",
	"package main\n\nimport \"fmt\"\n\nfunc main() { fmt.println() }\n",
	inMain("fmt.Println()"),
	inMain("x := 1"),
	inMain("x, s := 1, \"a\"\nprintln(x + s[0])"),
	inMain("var x int = \"a\"\n_ = x"),
	inMain("x := 1\nx := 2\n_ = x"),
	inMain("a := [2]int{}\nprintln(a[2])"),
	inMain("s := \"a\"\ns[0] = 'b'"),
	inMain("q := []int{}\nappend(q, 1)"),
	inMain("break"),
}

func TestFaultsAreTheCompilers(t *testing.T) {
	compiler, err := exec.Command("go", "tool", "-n", "compile").Output()
	if err != nil {
		t.Skip("needs Go on PATH:", err)
	}
	config, err := exec.Command("go", "list", "-export", "-f", "packagefile {{.ImportPath}}={{.Export}}", "fmt", "os").Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("importcfg", string(config))
	for _, source := range rejected {
		write("main.go", source)
		compile := exec.Command(strings.TrimSpace(string(compiler)), "-p", "main", "-complete", "-importcfg", "importcfg", "main.go")
		compile.Dir = dir
		out, _ := compile.CombinedOutput() // it is meant to fail
		want, _, _ := strings.Cut(string(out), "\n")
		got := "no fault"
		if _, faults := Check(source, nil); faults != nil {
			got, _, _ = strings.Cut(describe(faults[0]), "\n")
		}
		if got != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}
