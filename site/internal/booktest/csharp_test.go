package booktest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// csharpClaims are what the primer and the lesson on bits say of C#. Each code
// span of the primer's C# column must be in one of them.
var csharpClaims = []struct{ claim, code, want string }{
	{"var takes its type from the value", `var x = 1.5; return x.GetType().Name;`, "Double"},
	{"division drops the fraction", `return -7 / 2 + " " + -7 % 2;`, "-3 -1"},
	{"a List grows", `var l = new List<int> {1}; l.Add(2); return l.Count;`, "2"},
	{"an array is shared", `var a = new int[1]; var b = a; b[0] = 7; return a[0];`, "7"},
	{"a struct is copied", `var p = new Pos(); var q = p; q.r = 7; return p.r;`, "0"},
	{"a new array is zeros", `int n = 3; var a = new int[n]; return a.Length + " " + a[2];`, "3 0"},
	{"foreach gives the values", `int[] a = {3, 4}; int sum = 0; foreach (int v in a) sum += v; return sum;`, "7"},
	{"a string has an index", `string s = "abc"; int i = 1; return s[i];`, "b"},
	{"a Queue is first in, first out", `var q = new Queue<int>(); int v = 1; q.Enqueue(v); q.Enqueue(2); v = 0; v = q.Dequeue(); return v;`, "1"},
	{"a Dictionary is a map", `var m = new Dictionary<int, int>(); m[5] = 6; return m[5];`, "6"},
	{"an array is sorted in place", `int[] a = {3, 1, 2}; Array.Sort(a); return string.Join(" ", a);`, "1 2 3"},
	{"& ~ turns bits off", `int mask = 7, bit = 2; return mask & ~bit;`, "5"},
	{"<< comes before &", `int mask = 4; return mask & 1 << 2;`, "4"},
}

func compileCSharp(t *testing.T, statements string) (program, complaints string) {
	for _, tool := range []string{"mcs", "mono"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(tool + " is not installed: it is in Debian's mono-mcs")
		}
	}
	source := filepath.Join(t.TempDir(), "claims.cs")
	text := "using System; using System.Collections.Generic;\nstruct Pos { public int r; }\nclass Claims { static void Main() {\n" + statements + "} }\n"
	if err := os.WriteFile(source, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("mcs", source).CombinedOutput(); err != nil {
		return "", fmt.Sprintf("%s(%v)", out, err)
	}
	return strings.TrimSuffix(source, ".cs") + ".exe", ""
}

func TestCSharpDoesWhatTheLessonsSay(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
	var statements string
	for _, c := range csharpClaims {
		statements += "Console.WriteLine(new Func<object>(() => { " + c.code + " })());\n"
	}
	for _, lang := range []string{"ko", "en"} {
		rows := 0
		for line := range strings.Lines(readContent(t, lang+"/1-mazes/00-go-primer.md")) {
			if columns := strings.Split(line, " | "); strings.HasPrefix(line, "| `") && len(columns) == 4 {
				if rows++; !strings.Contains(statements, strings.Trim(columns[2], "`")) {
					t.Errorf("%s: no claim runs %s", lang, columns[2])
				}
			}
		}
		if rows == 0 {
			t.Errorf("%s: the primer has no table of four languages", lang)
		}
	}

	program, complaints := compileCSharp(t, statements)
	if complaints != "" {
		t.Fatal(complaints)
	}
	out, err := exec.Command("mono", program).CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != len(csharpClaims) {
		t.Fatalf("%s(%v)", out, err)
	}
	for i, c := range csharpClaims {
		if got := strings.TrimSpace(lines[i]); got != c.want {
			t.Errorf("%s: got %q, want %q", c.claim, got, c.want)
		}
	}

	const operandsMismatch = "CS0019"
	if _, complaints := compileCSharp(t, "int mask = 1, bit = 1; Console.WriteLine(mask&bit != 0);"); !strings.Contains(complaints, operandsMismatch) {
		t.Errorf("mask&bit != 0 should not compile, but mcs said %q", complaints)
	}
}
