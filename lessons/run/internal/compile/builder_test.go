package compile

import (
	"errors"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

func newBuilder(t *testing.T, timeout time.Duration, packages ...string) *Builder {
	b := NewBuilder(Find, packages, timeout)
	t.Cleanup(b.Close)
	return b
}

// unchecked is a source that has not been through package check.
func unchecked(text string) *Source {
	return &Source{Files: []File{{Name: "main.go", Text: text, Lines: make([]check.Place, 100)}}}
}

func TestTheCompilerKnowsOnlyTheLibrary(t *testing.T) {
	b := newBuilder(t, time.Minute, "fmt")
	for path, want := range map[string]bool{"fmt": true, "syscall": false, "C": false} {
		if _, err := b.Build(t.Context(), unchecked("package main\nimport _ \""+path+"\"\nfunc main() {}")); (err == nil) != want {
			t.Errorf("importing %s gave %v", path, err)
		}
	}
}

func TestCompilingIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	if _, err := newBuilder(t, time.Nanosecond).Build(t.Context(), unchecked("package main\nfunc main() {}")); !errors.Is(err, ErrTooSlow) {
		t.Errorf("with no time: %v", err)
	}
	huge := unchecked("package main\nvar a = [40 << 20]byte{1}\nfunc main() { a[a[0]]++ }")
	if _, err := newBuilder(t, time.Minute).Build(t.Context(), huge); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a huge binary: %v", err)
	}
}
