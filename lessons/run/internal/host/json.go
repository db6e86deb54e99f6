package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/types"
	"reflect"
	"slices"

	"github.com/mazebook/mazebook/lessons/run/internal/ir"
	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// Package json goes by the names and tags of fields, which erased types lack. So
// it is handed the same memory as a tagged type that has them. Where that type
// could make a difference, as in the text of an error, the program is refused.

func jsonFunction(name string) any {
	switch name {
	case "encoding/json.Marshal":
		return func(x any) ([]byte, error) {
			data, err := json.Marshal(forJSON(x))
			return data, sameError(x, err)
		}
	case "encoding/json.MarshalIndent":
		return func(x any, prefix, indent string) ([]byte, error) {
			data, err := json.MarshalIndent(forJSON(x), prefix, indent)
			return data, sameError(x, err)
		}
	case "(*encoding/json.Encoder).Encode":
		return func(e *json.Encoder, x any) error { return sameError(x, e.Encode(forJSON(x))) }
	case "encoding/json.Unmarshal":
		return func(data []byte, x any) error {
			return sameError(x, decodeJSON(x, func(tagged any) error { return json.Unmarshal(data, tagged) }))
		}
	case "(*encoding/json.Decoder).Decode":
		return func(d *json.Decoder, x any) error { return sameError(x, decodeJSON(x, d.Decode)) }
	}
	return nil
}

func refuseJSON(why string) {
	panic(refusal(lower.UseGo, "the interpreter cannot use package json %s", why))
}

// sameError passes on an error unless it may name a tagged type.
func sameError(x any, err error) error {
	_, mismatch := errors.AsType[*json.UnmarshalTypeError](err)
	_, notPointer := errors.AsType[*json.InvalidUnmarshalError](err)
	_, inside := errors.AsType[*json.MarshalerError](err)
	_, badType := errors.AsType[*json.UnsupportedTypeError](err)
	if isBoxed(x) && (mismatch || notPointer || inside || badType) {
		refuseJSON("where it fails on a type of the program's")
	}
	return err
}

func forJSON(x any) any {
	if b, ok := x.(boxed); ok {
		return cast(reflect.ValueOf(b.value), b.typ.tagged(nil)).Interface()
	}
	return x
}

// MarshalJSON serves a value that is inside an interface.
func (b boxed) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // that is for the outer encoder to decide
	err := encoder.Encode(forJSON(b))
	return text.Bytes(), err
}

var (
	anyType     = reflect.TypeFor[any]()
	jsonMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero"}
)

func (t *dynamicType) tagged(within []*dynamicType) reflect.Type {
	if object := ir.LibraryType(t.source); object != nil && types.Identical(object.Type(), t.source) && !types.IsInterface(t.source) {
		return libraryType(object)
	}
	if slices.Contains(within, t) {
		refuseJSON("on a type that contains itself")
	}
	for _, name := range jsonMethods {
		if method, _, _ := types.LookupFieldOrMethod(t.source, true, nil, name); method != nil && !types.IsInterface(t.source) {
			refuseJSON("on a type with a method " + name)
		}
	}
	within = append(within, t)
	switch u := t.source.Underlying().(type) {
	case *types.Basic:
		return t.erased
	case *types.Pointer:
		return reflect.PointerTo(t.elem.tagged(within))
	case *types.Slice:
		return reflect.SliceOf(t.elem.tagged(within))
	case *types.Array:
		return reflect.ArrayOf(int(u.Len()), t.elem.tagged(within))
	case *types.Map:
		return reflect.MapOf(t.key.tagged(within), t.elem.tagged(within))
	case *types.Interface:
		if u.Empty() {
			return anyType
		}
	case *types.Struct:
		if len(t.fields) == u.NumFields() {
			return t.taggedStruct(u, within)
		}
	}
	refuseJSON("on a " + t.name)
	return nil
}

func (t *dynamicType) taggedStruct(s *types.Struct, within []*dynamicType) reflect.Type {
	fields := make([]reflect.StructField, len(t.fields))
	for i, part := range t.fields {
		switch field := s.Field(i); {
		case field.Embedded():
			refuseJSON("on a struct with an embedded field")
		case field.Exported():
			fields[i] = reflect.StructField{Name: field.Name(), Tag: reflect.StructTag(s.Tag(i)), Type: part.tagged(within)}
		default:
			fields[i] = reflect.StructField{Name: t.erased.Field(i).Name, Tag: `json:"-"`, Type: part.erased}
		}
	}
	return reflect.StructOf(fields)
}

// decodeJSON has decode fill what x points to.
func decodeJSON(x any, decode func(tagged any) error) error {
	b, ok := x.(boxed)
	if !ok {
		return decode(x)
	}
	tagged := forJSON(x)
	replaceInterfaces(reflect.ValueOf(tagged), func(held any) any {
		if reflect.ValueOf(erasedValue(held)).Kind() == reflect.Pointer {
			refuseJSON("to fill a pointer that is inside an interface")
		}
		return held
	})
	defer replaceInterfaces(reflect.ValueOf(tagged), b.typ.m.boxDecoded)
	return decode(tagged)
}

// replaceInterfaces changes what each interface in a tagged value holds.
func replaceInterfaces(v reflect.Value, replace func(any) any) {
	switch kind := v.Kind(); {
	case v.Type().PkgPath() != "": // the library's own
	case kind == reflect.Interface && !v.IsNil() && v.CanSet():
		v.Set(reflect.ValueOf(replace(v.Interface())))
	case kind == reflect.Pointer && !v.IsNil():
		replaceInterfaces(v.Elem(), replace)
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			replaceInterfaces(v.Index(i), replace)
		}
	case kind == reflect.Map:
		for key, item := range v.Seq2() {
			item = clone(item)
			replaceInterfaces(item, replace)
			v.SetMapIndex(key, item)
		}
	case kind == reflect.Struct:
		for field, item := range v.Fields() {
			if field.Tag != `json:"-"` {
				replaceInterfaces(item, replace)
			}
		}
	}
}

// The types that json gives to an array and an object in an interface.
var (
	jsonArray  = types.NewSlice(types.NewInterfaceType(nil, nil).Complete())
	jsonObject = types.NewMap(types.Typ[types.String], jsonArray.Elem())
)

func (m *Machine) boxDecoded(x any) any {
	var t *dynamicType
	switch x.(type) {
	case []any:
		t = m.jsonArray
	case map[string]any:
		t = m.jsonObject
	default:
		return x
	}
	replaceInterfaces(reflect.ValueOf(x), m.boxDecoded)
	return boxed{t, cast(reflect.ValueOf(x), t.erased).Interface()}
}
