package host

import (
	"cmp"
	"fmt"
	"reflect"
)

// compareKeys orders two erased values as fmt orders the keys of a map.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		return cmp.Or(cmp.Compare(real(a.Complex()), real(b.Complex())), cmp.Compare(imag(a.Complex()), imag(b.Complex())))
	case a.Type() == interfaceType:
		x, y := contents(a), contents(b)
		if order := cmp.Compare(keyTypeRank(x), keyTypeRank(y)); order != 0 || x == nil {
			return order
		}
		return compareKeys(reflect.ValueOf(bare(x)), reflect.ValueOf(bare(y)))
	}
	order := 0
	switch a.Kind() {
	case reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		order = cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	case reflect.Pointer, reflect.Chan:
		order = cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	}
	return order
}

// keyTypeRank puts nil first. Go orders other types by their address in the binary.
func keyTypeRank(x any) string {
	if x == nil {
		return ""
	}
	return typeName(x) + reflect.TypeOf(bare(x)).String()
}
