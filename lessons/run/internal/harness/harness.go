// Package harness is what the code that package check adds to a program calls:
// to replay a notebook's cells, to show a last expression, and to call a
// function on JSON arguments.
//
// This file is the compiled engine's side of it; the interpreter has its own in
// package host. Both use the other files, so they agree. It is compiled from
// embedded source, so it uses the standard library alone.
package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

// The notes that a compiled program leaves. Each is JSON.
const (
	// ReplayNote has the id of the cell that is being replayed, or "".
	ReplayNote = "replay"
	ValueNote  = "value"
)

func note(name string, value any) {
	text, _ := json.Marshal(value) // strings and numbers
	guest.Note(name, string(text))
}

// Replay comes before the statements of an earlier cell.
func Replay(cell string) { note(ReplayNote, cell) }

// The program may assign to os.Stdout.
var streams = []*os.File{os.Stdout, os.Stderr}

// Resume comes after the last of them. Output counts from here.
func Resume() {
	Replay("")
	for _, stream := range streams {
		stream.WriteString(guest.Unmute)
	}
}

// A Type is that of a last expression, as Go writes it.
type Type string

// Show takes the expression's values.
func (t Type) Show(values ...any) {
	note(ValueNote, Describe(string(t), values, Open))
}

// Open is for [Describe], and takes a value whose type reflect knows.
func Open(x any) (reflect.Value, Layout) { return reflect.ValueOf(x), LayoutOf(reflect.TypeOf(x)) }

// LayoutOf returns the layout of a compiled type.
func LayoutOf(t reflect.Type) Layout { return compiledLayout{t} }

type compiledLayout struct{ t reflect.Type }

func (l compiledLayout) Kind() reflect.Kind { return l.t.Kind() }
func (l compiledLayout) Key() Layout        { return compiledLayout{l.t.Key()} }
func (l compiledLayout) Elem() Layout       { return compiledLayout{l.t.Elem()} }

func (l compiledLayout) Fields() (fields []Field) {
	for f := range l.t.Fields() {
		if !f.IsExported() && f.PkgPath != "main" {
			return nil
		}
		fields = append(fields, Field{f.Name, compiledLayout{f.Type}})
	}
	return fields
}

func (compiledLayout) Text(v reflect.Value) string {
	if v.CanInterface() {
		return fmt.Sprint(v.Interface())
	}
	return fmt.Sprint(v)
}

var arguments Arguments

// Argument fills what pointer points to from the input, and returns pointer.
func Argument(parameter string, last bool, pointer any) any {
	arguments.Read(os.Stdin, parameter, last, pointer)
	return pointer
}

// Return prints the results of the call.
func Return(results ...any) { Print(os.Stdout, results) }
