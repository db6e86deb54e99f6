package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"site": main})
}

func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"lacks": lacks},
		Setup: func(env *testscript.Env) error {
			// Only the command itself is on PATH, so no script waits for npm.
			env.Setenv("PATH", filepath.SplitList(os.Getenv("PATH"))[0])
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
	})
}

// lacks DIR PATTERN fails if any file in the folder has the pattern.
func lacks(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[1])
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if found := pattern.FindString(ts.ReadFile(name)); found != "" {
				ts.Fatalf("%s has %q", name, found)
			}
		}
		return err
	}))
}
