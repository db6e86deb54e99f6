package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
)

// BadCall starts the panic of a call whose input or result is not JSON of the right kind.
const BadCall = "call: "

// Arguments reads a function's arguments, one JSON value a line.
type Arguments struct{ decoder *json.Decoder }

// Read panics unless the next value fits pointer, and the last ends the input.
// A parameter is a name and a type.
func (a *Arguments) Read(input io.Reader, parameter string, last bool, pointer any) {
	if a.decoder == nil {
		a.decoder = json.NewDecoder(input)
	}
	var raw json.RawMessage
	switch err := a.decoder.Decode(&raw); {
	case err == io.EOF:
		panic(BadCall + "the input has no value for " + parameter)
	case err != nil:
		panic(BadCall + "the value for " + parameter + " is not JSON: " + err.Error())
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(pointer); err != nil {
		cause := strings.TrimPrefix(err.Error(), "json: ")
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			cause = "it has a JSON " + mismatch.Value + " that does not fit"
		}
		panic(BadCall + "the value for " + parameter + " is of another type: " + cause)
	}
	if last && a.decoder.Decode(&raw) != io.EOF {
		panic(BadCall + "the input goes on after the value for " + parameter + ", the last parameter")
	}
}

// Print writes a function's result as a line of JSON, and several as an array.
func Print(output io.Writer, results []any) {
	var result any = results
	if len(results) == 1 {
		result = results[0]
	}
	fillNils(reflect.ValueOf(&result).Elem(), 0)
	encoder := json.NewEncoder(output)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		cause := "it holds a type that JSON lacks"
		if value, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
			cause, _, _ = strings.Cut(value.Str, " via ")
		}
		panic(BadCall + "the result cannot be written as JSON: " + cause)
	}
}

// fillNils makes nil slices and maps empty, since a judge expects [] and not null.
func fillNils(v reflect.Value, depth int) {
	const deepest = 8
	switch kind := v.Kind(); {
	case depth > deepest || !v.CanSet():
	case kind == reflect.Slice && v.IsNil():
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case kind == reflect.Map && v.IsNil():
		v.Set(reflect.MakeMap(v.Type()))
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			fillNils(v.Index(i), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fillNils(v.Field(i), depth+1)
		}
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			v.SetMapIndex(key, filled(value, depth+1))
		}
	case kind == reflect.Interface && !v.IsNil():
		v.Set(filled(v.Elem(), depth+1))
	}
}

func filled(v reflect.Value, depth int) reflect.Value {
	twin := reflect.New(v.Type()).Elem()
	twin.Set(v)
	fillNils(twin, depth)
	return twin
}
