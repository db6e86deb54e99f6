package lessons

import (
	"context"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons/run"
)

func TestAProblemsProgramsAreHeldToItsPairs(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	runner, err := run.NewRunner(run.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	const read = "var n int\nfmt.Scan(&n)\n"
	double := files{
		"problems/double/a.in": "2\n", "problems/double/a.out": "4\n", "problems/double/shape.txt": "N:1..9\n",
		"problems/double/reference.go": "//go:build ignore\n\n" + read + "fmt.Println(2 * n)\n",
		// The starter is right on the pair.
		"en/a.md": fenced("go id=a problem=double", read+"fmt.Println(n * n)") + fenced("go solution", read+"fmt.Println(n + n)"),
	}
	for _, tt := range []struct{ file, text, want string }{
		{"problems/double/a.in", "2\n", ""},
		{"problems/double/reference.go", read + "fmt.Println(n)", `problems/double/reference.go:1: does not print the answer of case "a"`},
		{"problems/double/reference.go", read + "fmt.Println(m)", "problems/double/reference.go:3: undefined: m"},
		{"problems/double/generator.go", "fmt.Println(10)", "problems/double/generator.go:1: does not fit the shape"},
		{"en/a.md", fenced("go id=a problem=double", "fmt.Println()") + fenced("go solution", read+"fmt.Println(n + 2)"), `en/a.md:4: wrong_answer on the input "1\n"`},
	} {
		book := maps.Clone(double)
		book[tt.file] = tt.text
		_, faults, err := NewVerifier(runner.Run).Book(t.Context(), book.loadClean(t))
		switch {
		case err != nil:
			t.Fatal(err)
		case tt.want == "":
			checkFaults(t, faults)
		default:
			checkFaults(t, faults, tt.want)
		}
	}
}

func TestAProblemMayAskForAFunction(t *testing.T) {
	runner, err := run.NewRunner(run.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	returning := func(result string) string { return "func solution(a []int) int { return " + result + " }" }
	book := files{
		"problems/top/a.in": "[1, 2]\n", "problems/top/a.out": "2\n", "problems/top/shape.txt": "call solution(list)\nN:1..2\nlist N 1..2\n",
		"problems/top/reference.go": returning("slices.Max(a)"),
		"problems/sum/a.in":         "[1, 2]\n", "problems/sum/a.out": "3\n",
		"en/a.md": fenced("go id=a problem=top", returning("0")) + fenced("go solution", returning("a[len(a)-1]")) +
			fenced("go id=one", "one := 1") +
			fenced("go id=b problem=sum call=f above", "func f([]int) int { return one }") + fenced("go solution", "func f(a []int) int { return a[1] + one }"),
	}
	interpret := func(ctx context.Context, req run.Request) (run.Result, error) {
		req.Engine = run.Yaegi
		return runner.Run(ctx, req)
	}
	_, faults, err := NewVerifier(interpret).Book(t.Context(), book.loadClean(t))
	if err != nil {
		t.Fatal(err)
	}
	checkFaults(t, faults, `en/a.md:4: wrong_answer on the input "[2,1]\n"`)
}

func TestLoadProblem(t *testing.T) {
	req, faults, warnings, err := LoadProblem(fstest.MapFS{
		"a.in": {Data: []byte("\ufeff2\r\n")}, "a.out": {Data: []byte("4")}, "b.in": {Data: []byte("20")}, "b.out": {Data: []byte("40")},
		"shape.txt": {Data: []byte("N:1..9")}, "reference.go": {Data: []byte("R\n")}, "Checker.go": {Data: []byte("C\n")},
	})
	if err != nil || len(req.Cases) != 2 {
		t.Fatal(req, err)
	}
	checkEqual(t, []string{req.Cases[0].Stdin, req.Cases[0].Want, req.Reference, req.Checker}, []string{"2\n", "4\n", "R\n", ""})
	checkFaults(t, faults, "b.in:1: does not fit")
	checkFaults(t, warnings, "Checker.go:1: ignored")
}
