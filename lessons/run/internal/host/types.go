package host

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mazebook/mazebook/lessons/run/internal/host/os"
	"github.com/mazebook/mazebook/lessons/run/internal/ir"
	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// An eraser builds the types that a lowered program really has: without names,
// methods or directions, with fields called F0, F1 and so on, an Interface for
// every interface, and a pointer to one closure struct for every func.
type eraser struct {
	lock    sync.Mutex
	erased  typeutil.Map
	closure *types.Struct
	// unfinished holds the structs that still have placeholders for field types.
	unfinished []*types.Struct
}

func (e *eraser) init(slots []types.Type) {
	fields := []*types.Var{
		types.NewField(0, nil, "Code", types.Typ[types.Int], false),
		types.NewField(0, nil, "Host", types.NewInterfaceType(nil, nil).Complete(), false),
	}
	for i, t := range slots {
		fields = append(fields, types.NewField(0, nil, fmt.Sprint("F", i), t, false))
	}
	e.closure = types.NewStruct(fields, nil)
}

var basicTypes = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Uintptr: uintptr(0),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
}

func (e *eraser) erase(t types.Type) reflect.Type {
	e.lock.Lock()
	defer e.lock.Unlock()
	erased := e.build(t, nil)
	for len(e.unfinished) > 0 {
		next := e.unfinished[0]
		e.unfinished = e.unfinished[1:]
		for i := range next.NumFields() {
			setFieldType(e.build(next, nil), i, e.build(next.Field(i).Type(), nil))
		}
	}
	return erased
}

func (e *eraser) eraseAll(list []types.Type) []reflect.Type {
	erased := make([]reflect.Type, len(list))
	for i, t := range list {
		erased[i] = e.erase(t)
	}
	return erased
}

func (e *eraser) build(t types.Type, within []types.Type) reflect.Type {
	if slices.Contains(within, t) {
		panic(lower.EndlessType(token.NoPos, t))
	}
	part := func(inner types.Type) reflect.Type { return e.build(inner, append(within, t)) }
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return reflect.TypeOf(basicTypes[u.Kind()])
	case *types.Interface:
		return reflect.TypeFor[Interface]()
	case *types.Signature:
		return reflect.PointerTo(e.buildStruct(e.closure))
	case *types.Pointer:
		return reflect.PointerTo(part(u.Elem()))
	case *types.Slice:
		return reflect.SliceOf(part(u.Elem()))
	case *types.Array:
		return reflect.ArrayOf(int(u.Len()), part(u.Elem()))
	case *types.Map:
		return reflect.MapOf(part(u.Key()), part(u.Elem()))
	case *types.Chan:
		return reflect.ChanOf(reflect.BothDir, part(u.Elem()))
	}
	if object := ir.LibraryType(t); object != nil {
		return libraryType(object)
	}
	return e.buildStruct(t.Underlying().(*types.Struct))
}

func libraryType(object *types.TypeName) reflect.Type {
	if object.Pkg().Path() == "os" {
		return reflect.TypeFor[os.File]()
	}
	return library.Symbol(object.Pkg().Path(), object.Name()).Type().Elem()
}

// structCount tells apart structs that are alike until their fields are set.
var structCount atomic.Int64

func (e *eraser) buildStruct(s *types.Struct) reflect.Type {
	// Structs that differ only in tags convert to each other.
	untagged := types.NewStruct(slices.Collect(s.Fields()), nil)
	if erased, ok := e.erased.At(untagged).(reflect.Type); ok {
		return erased
	}
	fields := make([]reflect.StructField, s.NumFields())
	provisional := false
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: e.placeholder(s.Field(i).Type(), &provisional)}
		if s == e.closure {
			fields[i].Name = s.Field(i).Name()
		}
	}
	if provisional {
		fields[0].Tag = reflect.StructTag(fmt.Sprint(structCount.Add(1)))
		e.unfinished = append(e.unfinished, untagged)
	}
	erased := reflect.StructOf(fields)
	e.erased.Set(untagged, erased)
	return erased
}

// placeholder returns a type with the layout of t that refers to no struct, since
// reflect cannot build one that refers to itself.
func (e *eraser) placeholder(t types.Type, used *bool) reflect.Type {
	var placeholder any
	switch u := t.Underlying().(type) {
	case *types.Array:
		return reflect.ArrayOf(int(u.Len()), e.placeholder(u.Elem(), used))
	case *types.Pointer, *types.Signature:
		placeholder = (*byte)(nil)
	case *types.Slice:
		placeholder = []byte(nil)
	case *types.Map:
		placeholder = map[int]int(nil)
	case *types.Chan:
		placeholder = (chan int)(nil)
	default:
		return e.build(t, nil)
	}
	*used = true
	return reflect.TypeOf(placeholder)
}

// setFieldType replaces a placeholder. It relies on the layout of the runtime's
// struct descriptor, as yaegi itself does, and checks that it has held.
func setFieldType(structType reflect.Type, index int, to reflect.Type) {
	type field struct {
		_, typ unsafe.Pointer
		_      uintptr
	}
	type afterHeader struct {
		_      unsafe.Pointer
		fields []field
	}
	descriptor := reflect.ValueOf(structType)
	rest := (*afterHeader)(unsafe.Add(descriptor.UnsafePointer(), descriptor.Type().Elem().Size()))
	if structType.Field(index).Type != to {
		rest.fields[index].typ = reflect.ValueOf(to).UnsafePointer()
	}
	if structType.Field(index).Type != to {
		panic("host: the runtime's struct descriptor has changed")
	}
}
