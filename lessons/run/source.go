package run

import (
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// Format lays out a whole program, or declarations and bare statements, as
// gofmt does. After a syntax error, or for code nested hundreds deep, it returns
// source unchanged and the reason. Any hint is in Korean if lang is "ko", and
// else in English. The diagnostics are never nil.
func Format(source, lang string) (string, []Diagnostic) {
	formatted, faults := check.Format(source)
	return formatted, diagnosticsOf(faults, lang)
}

// Standalone returns the request's source and used cells as one formatted
// main.go that Go builds, or "" and the reasons why there is none. The
// diagnostics are never nil. It type-checks in the calling process, under no
// limit, so for a stranger's code set [Request.Standalone] instead.
func Standalone(req Request) (string, []Diagnostic) {
	var file string
	input := req.input()
	input.Plain, input.Call = true, ""
	program, faults := check.Assemble(input)
	if faults == nil {
		file, faults = program.Standalone()
	}
	return file, diagnosticsOf(faults, req.Lang)
}

func (req Request) input() check.Input {
	cells := func(list []Cell) []check.Cell {
		converted := []check.Cell{}
		for _, cell := range list {
			converted = append(converted, check.Cell(cell))
		}
		return converted
	}
	input := check.Input{Source: req.Source, Uses: cells(req.Uses), Call: req.Call}
	if req.inNotebook() {
		input.Above = cells(req.Above)
	}
	return input
}

func diagnosticsOf(faults []check.Fault, lang string) []Diagnostic {
	diagnostics := []Diagnostic{}
	for _, fault := range faults {
		diagnostics = append(diagnostics, diagnosticAt(fault.Place, shorten(fault.Message), faultHint(fault).in(lang)))
	}
	return diagnostics
}

func diagnosticAt(place check.Place, message, hint string) Diagnostic {
	return Diagnostic{Cell: place.Cell, Line: place.Line, Column: place.Column, Message: message, Hint: hint}
}

// shorten bounds a message, which can quote a type or a panic value of any size.
func shorten(message string) string {
	const limit = 2000
	if len(message) <= limit {
		return message
	}
	return strings.ToValidUTF8(message[:limit], "") + "…"
}
