package run

import (
	"testing"
	"time"
)

func TestStandaloneRequestRunsNothing(t *testing.T) {
	runner, err := NewRunner(Config{Limits: Limits{Time: time.Minute}})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	const want = "package main\n\nfunc stop() { panic(1) }\n\nfunc main() {\n\tstop()\n}\n"
	req := Request{Source: "stop( )", Uses: []Cell{{"a", "func stop() {panic(1)}"}}, Standalone: true}
	if res, err := runner.Run(t.Context(), req); err != nil || res.Status != OK || res.Stdout != want {
		t.Errorf("got %+v, %v; want the file\n%s", res, err, want)
	}
	req.Uses = nil
	if res, err := runner.Run(t.Context(), req); err != nil || res.Status != CompileError || res.Stdout != "" || len(res.Diagnostics) != 1 {
		t.Errorf("got %+v, %v; want one compile error and no file", res, err)
	}
}
