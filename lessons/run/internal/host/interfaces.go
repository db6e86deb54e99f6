package host

import (
	"fmt"
	"go/types"
	"reflect"
	"sync"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// An Interface is any interface value of a program. V is nil, a value whose
// compiled type is the very one that the program means, or else a boxed.
type Interface struct{ V any }

// A boxed is an erased value together with the type that the reader gave it.
type boxed struct {
	typ   *dynamicType
	value any
}

// A dynamicType is what the host knows of one of the reader's types.
type dynamicType struct {
	m      *Machine
	source types.Type
	name   string
	number int
	erased reflect.Type
	// compiled is the real type, if there is one.
	compiled   reflect.Type
	methods    map[string]int
	comparable bool

	key, elem *dynamicType
	fields    []*dynamicType
}

func (m *Machine) describeDynamicTypes() {
	for number, dynamic := range m.program.Dynamic {
		t := m.dynamic(dynamic.Type)
		t.number, t.methods = number, dynamic.Methods
	}
	m.jsonArray, m.jsonObject = m.dynamic(jsonArray), m.dynamic(jsonObject)
}

// dynamic may only be called while linking.
func (m *Machine) dynamic(source types.Type) *dynamicType {
	if t, ok := m.dynamics.At(source).(*dynamicType); ok {
		return t
	}
	t := &dynamicType{m: m, source: source, name: ir.TypeString(source), number: -1, erased: m.erase(source), comparable: types.Comparable(source)}
	m.dynamics.Set(source, t)
	if object := ir.LibraryType(source); object != nil {
		if real := libraryType(object); types.Identical(object.Type(), source) && sameLayout(real, t.erased) {
			t.compiled = real
		}
		return t
	}
	switch u := source.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			t.fields = append(t.fields, m.dynamic(field.Type()))
		}
	case *types.Map:
		t.key, t.elem = m.dynamic(u.Key()), m.dynamic(u.Elem())
	case interface{ Elem() types.Type }:
		t.elem = m.dynamic(u.Elem())
	}
	if isPlain(source) {
		t.compiled = t.erased
	}
	return t
}

// isPlain reports whether erasing t loses nothing.
func isPlain(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return true
	case *types.Named:
		_, isStruct := t.Underlying().(*types.Struct)
		return isStruct && ir.LibraryType(t) == t.Obj()
	case *types.Map:
		return isPlain(t.Key()) && isPlain(t.Elem())
	case *types.Chan:
		return t.Dir() == types.SendRecv && isPlain(t.Elem())
	case interface{ Elem() types.Type }:
		return isPlain(t.Elem())
	}
	return false
}

func (t *dynamicType) box(v reflect.Value) any {
	switch {
	case t.erased == interfaceType:
		return contents(v)
	case t.compiled != nil:
		return cast(v, t.compiled).Interface()
	}
	return boxed{t, v.Interface()}
}

// unbox returns x as a t, if it is one.
func (t *dynamicType) unbox(x any) (reflect.Value, bool) {
	if b, ok := x.(boxed); ok {
		return reflect.ValueOf(b.value), b.typ == t
	}
	if x == nil || reflect.TypeOf(x) != t.compiled {
		return reflect.Value{}, false
	}
	return cast(reflect.ValueOf(x), t.erased), true
}

var interfaceType = reflect.TypeFor[Interface]()

func contents(v reflect.Value) any { return v.Field(0).Interface() }

// erasedValue returns the erased value in x.
func erasedValue(x any) any {
	if b, ok := x.(boxed); ok {
		return b.value
	}
	return x
}

func typeName(x any) string {
	switch x := x.(type) {
	case boxed:
		return x.typ.name
	case nil:
		return "nil"
	}
	return reflect.TypeOf(x).String()
}

func typeNumber(args []reflect.Value) reflect.Value {
	if b, ok := contents(args[0]).(boxed); ok {
		return reflect.ValueOf(b.typ.number)
	}
	return reflect.ValueOf(-1)
}

// missingMethod returns the name of a method of iface that x lacks, or "".
func missingMethod(x any, iface *types.Interface) string {
	if b, ok := x.(boxed); ok {
		if method, _ := types.MissingMethod(b.typ.source, iface, true); method != nil {
			return method.Name()
		}
		return ""
	}
	for wanted := range iface.Methods() {
		method := reflect.ValueOf(x).MethodByName(wanted.Name())
		if !method.IsValid() || method.Type().String() != ir.TypeString(wanted.Type()) {
			return wanted.Name()
		}
	}
	return ""
}

// converter returns a function that gives x as a t, if x.(t) holds.
func (t *dynamicType) converter() func(x any) (reflect.Value, bool) {
	iface, ok := t.source.Underlying().(*types.Interface)
	if !ok {
		return t.unbox
	}
	var known sync.Map
	return func(x any) (reflect.Value, bool) {
		var key any = reflect.TypeOf(x)
		if b, ok := x.(boxed); ok {
			key = b.typ
		}
		holds, ok := known.Load(key)
		if !ok {
			holds = x != nil && missingMethod(x, iface) == ""
			known.Store(key, holds)
		}
		return reflect.ValueOf(Interface{x}), holds.(bool)
	}
}

func (m *Machine) assert(imp *lower.Import) operation {
	t := m.dynamic(imp.Type)
	convert, commaOK := t.converter(), len(imp.Results) == 2
	return func(_ *Goroutine, args []reflect.Value) []reflect.Value {
		x := contents(args[0])
		v, ok := convert(x)
		switch {
		case commaOK && !ok:
			v = reflect.Zero(t.erased)
		case !ok:
			panic(assertionError(imp.Params[0], x, t))
		}
		if commaOK {
			return []reflect.Value{v, reflect.ValueOf(ok)}
		}
		return []reflect.Value{v}
	}
}

func assertionError(from types.Type, x any, to *dynamicType) runtimeError {
	iface, toInterface := to.source.Underlying().(*types.Interface)
	var detail string
	switch {
	case toInterface && x == nil && types.Identical(from, to.source): // a method value of nil
		return nilPointer
	case toInterface && x == nil:
		detail = "interface is nil, not " + to.name
	case toInterface:
		detail = fmt.Sprintf("%s is not %s: missing method %s", typeName(x), to.name, missingMethod(x, iface))
	default:
		detail = fmt.Sprintf("%s is %s, not %s", ir.TypeString(from), typeName(x), to.name)
		if typeName(x) == to.name {
			detail += " (types from different scopes)"
		}
	}
	return runtimeError("interface conversion: " + detail)
}

// isComparable goes by the reader's type, since an erased func is a pointer.
func isComparable(x any) bool {
	if b, ok := x.(boxed); ok {
		return b.typ.comparable
	}
	return reflect.TypeOf(x).Comparable()
}

// incomparable returns the type of the first interface's contents in v that
// makes == panic when v is compared with other, or "".
func incomparable(v, other reflect.Value) (name string, differ bool) {
	switch {
	case v.Type() == interfaceType:
		x, y := contents(v), contents(other)
		if typeName(x) != typeName(y) || reflect.TypeOf(erasedValue(x)) != reflect.TypeOf(erasedValue(y)) || x == nil {
			return "", x != y
		}
		if !isComparable(x) {
			return typeName(x), true
		}
		return incomparable(reflect.ValueOf(erasedValue(x)), reflect.ValueOf(erasedValue(y)))
	case v.Kind() == reflect.Array:
		for i := 0; i < v.Len() && !differ; i++ {
			name, differ = incomparable(v.Index(i), other.Index(i))
		}
	case v.Kind() == reflect.Struct && v.Type().Name() == "":
		for i := 0; i < v.NumField() && !differ; i++ {
			name, differ = incomparable(v.Field(i), other.Field(i))
		}
	default:
		differ = !v.Equal(other)
	}
	return name, differ
}

func equal(args []reflect.Value) reflect.Value {
	if name, _ := incomparable(args[0], args[1]); name != "" {
		panic(runtimeError("runtime error: comparing uncomparable type " + name))
	}
	return reflect.ValueOf(args[0].Interface() == args[1].Interface())
}

func hashable(_ *Goroutine, args []reflect.Value) []reflect.Value {
	if name, _ := incomparable(args[0], args[0]); name != "" {
		panic(runtimeError("runtime error: hash of unhashable type " + name))
	}
	return nil
}
