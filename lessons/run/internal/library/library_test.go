package library

import (
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"regexp"
	"testing"
)

var receiverName = regexp.MustCompile(`^func \(\w+ `)

func describe(object types.Object) string {
	if name, ok := object.(*types.TypeName); ok {
		if _, isStruct := name.Type().Underlying().(*types.Struct); isStruct {
			if types.Comparable(name.Type()) {
				return "comparable struct"
			}
			return "struct"
		}
	}
	return receiverName.ReplaceAllString(object.String(), "func (")
}

func TestLibraryMatchesTheToolchain(t *testing.T) {
	toolchain := importer.ForCompiler(token.NewFileSet(), "gc", nil)
	for _, path := range Packages() {
		ours, err := Importer().Import(path)
		if err != nil {
			t.Fatal(err)
		}
		real, err := toolchain.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range real.Scope().Names() {
			want, got := real.Scope().Lookup(name), ours.Scope().Lookup(name)
			switch {
			case !want.Exported():
			case got == nil != Withheld(path, name):
				t.Errorf("%s.%s: declared as %v, withheld %v", path, name, got, Withheld(path, name))
			case got == nil:
			case describe(got) != describe(want):
				t.Errorf("got  %s\nwant %s", describe(got), describe(want))
			default:
				if c, ok := want.(*types.Const); ok && !constant.Compare(c.Val(), token.EQL, got.(*types.Const).Val()) {
					t.Errorf("%s.%s differs from %s", path, name, c.Val())
				}
			}
		}
	}
}

func TestOtherPackagesAreRefused(t *testing.T) {
	for path, standard := range map[string]bool{"net/http": true, "unsafe": true, "os/exec": true, "./x": false, "fmtt": false, "": false} {
		if _, err := Importer().Import(path); err == nil {
			t.Errorf("%q was imported", path)
		}
		if IsStandard(path) != standard {
			t.Errorf("IsStandard(%q) = %v", path, !standard)
		}
	}
}
