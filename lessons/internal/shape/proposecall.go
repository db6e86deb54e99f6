package shape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A callProposer has the numbers named so far, each as it is in every sample: first
// the arguments that are numbers, and then the lengths that none of those gives.
type callProposer struct {
	numbers [][]int
	given   int
}

// proposeCall returns a shape for samples that are a function's arguments, or "".
func proposeCall(name string, samples []string) string {
	var columns [][]value // each argument, in every sample
	for _, sample := range samples {
		values, err := valuesOf(sample)
		if columns == nil {
			columns = make([][]value, len(values))
		}
		if err != nil || len(values) != len(columns) {
			return ""
		}
		for i, v := range values {
			columns[i] = append(columns[i], v)
		}
	}
	var p callProposer
	isNumber := func(values []value) bool { return len(values[0].measured()) == 0 }
	for _, values := range columns {
		if isNumber(values) {
			p.numbers = append(p.numbers, each(values, func(v value) int { n, _ := number(strings.Join(v.items, "")); return n }))
		}
	}
	p.given = len(p.numbers)
	blocks, found := []guess{{form: numbersForm}}, [][]finding{nil}
	for _, values := range columns {
		if !isNumber(values) {
			g := p.guess(values)
			blocks, found = append(blocks, g), append(found, findingsOf(g, values))
		}
	}
	if len(columns) == 0 || len(p.numbers) > len(guessedNames) {
		return ""
	}
	blocks[0].cols.plus = len(p.numbers)
	for sample := range samples {
		numbers := each(p.numbers, func(named []int) int { return named[sample] })
		found[0] = append(found[0], finding{each(numbers, strconv.Itoa), numbers})
	}
	named, rest := extent{}, blocks[1:]
	arguments := each(columns, func(values []value) (text string) {
		if isNumber(values) {
			named.name++
			return named.String()
		}
		text, rest = keywords[rest[0].form], rest[1:]
		return text
	})
	lines := strings.TrimPrefix(writeProposal(blocks, found, nil), "\n")
	return ifAllFit(fmt.Sprintf("call %s(%s)\n%s", name, strings.Join(arguments, ", "), lines), samples)
}

func each[T, U any](items []T, of func(T) U) (mapped []U) {
	for _, item := range items {
		mapped = append(mapped, of(item))
	}
	return mapped
}

func (p *callProposer) guess(values []value) guess {
	full := slices.MaxFunc(values, func(a, b value) int { return len(a.items) - len(b.items) })
	lengths := full.measured()
	length := func(axis int) extent { return p.length(values, axis) }
	isRagged := func(v value) bool {
		return slices.ContainsFunc(v.items, func(word string) bool { return len(word) != len(v.items[0]) })
	}
	switch depth := len(full.lengths); {
	case depth == 0:
		return guess{form: wordForm}
	case depth == 1 && !full.text:
		return guess{form: listForm, cols: length(0), spaced: true}
	case depth == 1 && (lengths[1] == 1 || slices.ContainsFunc(values, isRagged)):
		return guess{form: repeatForm, rows: length(0)}
	case len(lengths) > 2 && depth > 1 && (depth > 2 || lengths[2] > 1):
		return guess{form: gridForm, floors: length(0), rows: length(1), cols: length(2), spaced: depth > 2}
	}
	// Short rows of one width are records, unless they are all zeros and ones, or always make a square.
	width := lengths[1]
	isBoard := full.text || width > 4 ||
		slices.ContainsFunc(values, func(v value) bool { return len(v.lengths) > 1 && v.lengths[1] != width }) ||
		!slices.ContainsFunc(full.items, func(cell string) bool { return cell != "0" && cell != "1" })
	for name, nodes := range p.numbers[:p.given] {
		if !isBoard && (width == 2 || width == 3) && joinsNodes(values, width, nodes) {
			edges := p.newNumber(each(values, func(v value) int { return len(v.items) / width }))
			return guess{form: edgesForm, rows: edges, cols: extent{plus: width}, nodes: extent{name: name + 1}, spaced: true}
		}
	}
	if !isBoard && slices.ContainsFunc(values, func(v value) bool { return len(v.items) != width*width }) {
		return guess{form: repeatForm, rows: length(0), cols: extent{plus: width}, spaced: true}
	}
	return guess{form: gridForm, rows: length(0), cols: length(1), spaced: len(full.lengths) > 1}
}

// joinsNodes reports whether each row starts with two numbers from 0 to its sample's number of nodes.
func joinsNodes(values []value, width int, nodes []int) bool {
	for sample, v := range values {
		for i, item := range v.items {
			if n, _ := number(item); i%width < 2 && (n < 0 || n > nodes[sample]) {
				return false
			}
		}
	}
	return true
}

// length names an argument's length along an axis: by another argument, if one always equals it.
func (p *callProposer) length(values []value, axis int) extent {
	lengths := each(values, func(v value) int { return append(slices.Clone(v.measured()), 0, 0, 0)[axis] })
	if i := slices.IndexFunc(p.numbers[:p.given], func(named []int) bool { return slices.Equal(named, lengths) }); i >= 0 {
		return extent{name: i + 1}
	}
	return p.newNumber(lengths)
}

func (p *callProposer) newNumber(inSamples []int) extent {
	p.numbers = append(p.numbers, inSamples)
	return extent{name: len(p.numbers)}
}

// findingsOf has one for each sample, or for each of its words.
func findingsOf(g guess, values []value) (found []finding) {
	letters := func(word string) finding { return finding{cells: strings.Split(word, "")} }
	for _, v := range values {
		switch {
		case g.spaced:
			found = append(found, finding{cells: v.items})
		case g.form == gridForm:
			found = append(found, letters(strings.Join(v.items, "")))
		default:
			found = append(found, each(v.items, letters)...)
		}
	}
	return found
}
