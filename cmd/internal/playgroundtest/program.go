package playgroundtest

import (
	_ "embed"
	"fmt"
)

// Maze is an ordinary solution of the problem maze.
//
//go:embed testdata/maze.go
var Maze string

// Edited makes a program print word first, so that no cache has seen it and
// its output is like no other's.
func Edited(program, word string) string {
	return program + fmt.Sprintf("\nfunc init() { fmt.Println(%q) }\n", word)
}
