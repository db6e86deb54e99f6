package manual_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	testFunc = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Fuzz)\w*)\(`)
	testFlag = regexp.MustCompile(`\bflag\.(\w+)\("([\w-]+)"`)
	// selects has the kind of function that each flag's pattern chooses.
	selects = map[string]string{"run": "Test", "bench": "Benchmark", "fuzz": "Fuzz"}
)

// checkGoTest checks that a go test command names a package, tests and flags
// that exist. It only reads the source, which is quick, and go test would pass
// if a pattern matched nothing.
func checkGoTest(args ...string) error {
	if slices.Equal(args, []string{"./..."}) || slices.Equal(args, []string{"-short", "./..."}) {
		return nil // which is what runs this test
	}
	if len(args) == 0 || !strings.HasPrefix(args[0], "./") {
		return fmt.Errorf("name the package first, by its path from the top folder")
	}
	files, _ := filepath.Glob(filepath.Join(root, args[0], "*_test.go"))
	if len(files) == 0 {
		return fmt.Errorf("there is no package with tests in %s", args[0])
	}
	var funcs []string
	flags := flag.NewFlagSet("go test", flag.ContinueOnError)
	flags.Usage = func() {}
	flags.SetOutput(new(strings.Builder))
	define := func(name string, isBool bool) {
		if flags.Lookup(name) != nil {
			return
		}
		if isBool {
			flags.Bool(name, false, "")
		} else {
			flags.String(name, "", "")
		}
	}
	flag.VisitAll(func(f *flag.Flag) {
		if name, ok := strings.CutPrefix(f.Name, "test."); ok {
			_, isBool := f.Value.(interface{ IsBoolFlag() bool })
			define(name, isBool)
		}
	})
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for _, match := range testFunc.FindAllSubmatch(source, -1) {
			funcs = append(funcs, string(match[1]))
		}
		for _, match := range testFlag.FindAllSubmatch(source, -1) {
			define(string(match[2]), string(match[1]) == "Bool")
		}
	}
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%q is neither a flag nor its value", flags.Arg(0))
	}
	for name, kind := range selects {
		if err := checkPattern(flags.Lookup(name).Value.String(), kind, funcs); err != nil {
			return err
		}
	}
	return nil
}

// checkPattern wants a function of that kind for each of the pattern's alternatives.
func checkPattern(pattern, kind string, funcs []string) error {
	if pattern == "" || pattern == "^$" {
		return nil
	}
	for alternative := range strings.SplitSeq(pattern, "|") {
		top, _, _ := strings.Cut(alternative, "/")
		re, err := regexp.Compile(top)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(funcs, func(name string) bool { return strings.HasPrefix(name, kind) && re.MatchString(name) }) {
			return fmt.Errorf("no %s function matches %q", kind, top)
		}
	}
	return nil
}
