package check

import (
	"go/token"
	"maps"
	"strings"
	"testing"
)

// FuzzCheck wants any cells to give faults or a program that is valid as one
// plain file, and Format to keep every word of a cell.
func FuzzCheck(f *testing.F) {
	for _, c := range assembled {
		f.Add(c.cells)
	}
	for _, c := range faulty {
		f.Add(c.cells)
	}
	for _, source := range rejected {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, cells string) {
		if formatted, _ := Format(cells); !maps.Equal(identifiers(formatted), identifiers(cells)) {
			t.Errorf("Format gave %q", formatted)
		}
		p, faults := checkCells(cells)
		if (p == nil) == (len(faults) == 0) {
			t.Fatalf("program %v with faults %v", p, faults)
		}
		if p == nil {
			return
		}
		file, faults := p.Standalone()
		if faults != nil {
			if !strings.Contains(faults[0].Message, "names both") {
				t.Error(describe(faults[0]))
			}
		} else if _, faults := Check(file, nil); faults != nil {
			t.Errorf("%s in\n%s", describe(faults[0]), file)
		}
	})
}

func identifiers(source string) map[string]bool {
	names := map[string]bool{}
	for _, t := range scan(cleanSource(source)) {
		if t.kind == token.IDENT {
			names[t.text] = true
		}
	}
	return names
}
