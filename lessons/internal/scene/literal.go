package scene

import (
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// boardInSource returns the maze of a program that reads none, if it makes just
// one: rows of 0 and 1 or of strings, all at once.
func boardInSource(j *journal) (boards []board) {
	for _, object := range j.Objects {
		if object.Kind != trace.Grid || len(j.notesOn(object)) == 0 {
			continue
		}
		if b, ok := literalBoard(j.notesOn(object)[0].Value); ok {
			boards = append(boards, b)
		}
	}
	if len(boards) != 1 {
		return nil
	}
	return boards
}

var withoutPunctuation = strings.NewReplacer("[", "", "]", "", ",", "", `"`, "")

func literalBoard(value []byte) (board, bool) {
	if onlyLeaf(value) != nil {
		return board{}, false
	}
	var lines [][]string
	for _, row := range elementsOf(value) {
		text := withoutPunctuation.Replace(string(row))
		isString := row[0] == '"' && len(text) == len(row)-2 && strings.ContainsAny(text, "01.#")
		if !isString && (len(text) != len(elementsOf(row)) || strings.Trim(text, "01") != "") {
			return board{}, false
		}
		lines = append(lines, []string{text})
	}
	b, ok := mazeOf(lines)
	return b, ok && b.rows > 1 && b.cols > 2 // pairs are directions
}
