// Package library is the part of Go's standard library that a program may use.
//
// It needs no GOROOT. A package is described by up to two files: api/ holds
// its generated declarations, whose compiled code Symbol finds, and source/
// holds functions that are interpreted with the program because compiled code
// cannot serve: generic ones, and those that look into a program's types.
package library

import (
	_ "embed"
	"reflect"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ./generate

//go:embed api/standard.list
var standardList string

//go:embed api/withheld.list
var withheldList string

// Packages returns the import paths that a program may use, sorted.
func Packages() []string { return slices.Clone(allowed) }

// Harness is the import path of package harness, for code that the reader did not write.
const Harness = "mazebook/harness"

// Name returns the name of the package at path.
func Name(path string) string {
	path = strings.TrimSuffix(path, "/v2")
	return path[strings.LastIndexByte(path, '/')+1:]
}

// IsStandard reports whether path is in Go's standard library, allowed or not.
func IsStandard(path string) bool { return listed(standardList, path) }

// Withheld reports whether Go has the name, such as "Open" or the method
// "File.Stat", in an allowed package and the playground leaves it out.
func Withheld(path, name string) bool { return listed(withheldList, path+"."+name) }

func listed(list, entry string) bool {
	return slices.Contains(strings.Fields(list), entry)
}

var symbolTables sync.Map

// Symbol returns a compiled function, a pointer to a variable, or a nil
// pointer to a type. It is invalid for whatever touches the process, which
// the caller must supply.
func Symbol(path, name string) reflect.Value {
	table, ok := symbolTables.Load(path)
	if !ok {
		table, _ = symbolTables.LoadOrStore(path, symbols(path))
	}
	return reflect.ValueOf(table.(map[string]any)[name])
}
