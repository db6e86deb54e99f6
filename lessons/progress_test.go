package lessons_test

import (
	"context"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/run"
)

func TestProgressCountsEveryRun(t *testing.T) {
	book, err := lessons.Load(fstest.MapFS{"en/01-a.md": {Data: []byte("```go\nf()\n```\n```go\ng()\n```\n")}})
	if err != nil {
		t.Fatal(err)
	}
	v := lessons.NewVerifier(func(context.Context, run.Request) (run.Result, error) { return run.Result{Status: run.OK}, nil })
	var got []lessons.Progress
	v.Progress = func(p lessons.Progress) { got = append(got, p) }
	v.Book(t.Context(), book)
	want := []lessons.Progress{{Stage: "cells", Total: 2}, {Stage: "cells", Done: 1, Total: 2}, {Stage: "cells", Done: 2, Total: 2}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
