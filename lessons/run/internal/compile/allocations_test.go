package compile

import (
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

// No two of these arrays fit at once, and Go collects only after it has made
// the next. So without a wait this fails always, not only on a busy machine.
const garbage = `const size = 130 << 20
type table struct{ cells [size]byte }
var kept []byte
func drop(made []byte) { kept = made; fmt.Print(len(kept)>>20, " "); kept = nil }
func generic[T any](n uint) []T { return make([]T, n) }
func variable() { var a [size]byte; drop(a[:]) }
n, int := size, "taken"
drop(make([]byte, n))
drop(make([]byte, 0, uint32(n))[:n])
drop(generic[byte](size))
switch {
case int != "":
	drop(make([]byte, size))
}
select {
default:
	drop(new(table).cells[:])
}
drop((&table{}).cells[:])
variable()`

func TestWhatFitsTheMemoryLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	b := newBuilder(t, time.Minute, "fmt")
	for name, c := range map[string]struct {
		source, want string
		memory       int64
	}{
		"garbage": {garbage, strings.Repeat("130 ", 7), 192 << 20},
		// The gap that each array leaves is too small for the next.
		"ever larger": {"for n := 250; n < 500; n += 100 { fmt.Print(len(make([]byte, n<<20))>>20, \" \") }", "250 350 450 ", 512 << 20},
		// Wherever the heap starts, this needs a second step of address space.
		"nearly all": {"var rows [][]byte\nfor range 63 { rows = append(rows, make([]byte, 1<<20)) }\nfmt.Print(len(rows))", "63", 64 << 20},
	} {
		checked, faults := check.Check(c.source, nil)
		if faults != nil {
			t.Fatal(faults)
		}
		p, err := b.Build(t.Context(), Prepare(checked))
		if err != nil {
			t.Fatal(err)
		}
		limits := sandbox.Limits{Time: time.Minute, Memory: c.memory, Output: 1000}
		got, err := p.Run(t.Context(), "", limits)
		if err != nil || got.Status != sandbox.Finished || string(got.Stdout) != c.want {
			t.Errorf("%s: it printed %q and ended with %v, %v", name, got.Stdout, got.Status, err)
		}
	}
}
