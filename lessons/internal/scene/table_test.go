package scene

import "testing"

func TestLookUpsComeToAnEnd(t *testing.T) {
	table := &table{j: &journal{lookUps: maxLookUps - 1}}
	table.lookUp(part{}, 0)
	defer func() {
		if recover() == nil {
			t.Error("a look-up past the limit was answered")
		}
	}()
	table.lookUp(part{}, 0)
}
