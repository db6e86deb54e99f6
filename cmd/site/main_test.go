package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"site": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// Only the command itself is on PATH, so no script waits for npm.
			env.Setenv("PATH", filepath.SplitList(os.Getenv("PATH"))[0])
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
	})
}
