package problem

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/content"
)

func TestReferenceAgreesWithStoredAnswers(t *testing.T) {
	for _, p := range All {
		names, _ := fs.Glob(content.FS, "problems/"+p.ID+"/*.in")
		if len(names) < 4 {
			t.Errorf("%s has %d samples, want at least 4", p.ID, len(names))
		}
		for _, name := range names {
			stdin, _ := content.FS.ReadFile(name)
			want, _ := content.FS.ReadFile(strings.TrimSuffix(name, ".in") + ".out")
			in, err := p.Parse(string(stdin))
			if err != nil {
				t.Errorf("%s: %v", name, err)
			} else if in.String() != string(stdin) || in.Answer() != string(want) {
				t.Errorf("%s: read as %.80q with the answer %q, want %q", name, in, in.Answer(), want)
			}
		}
	}
}
