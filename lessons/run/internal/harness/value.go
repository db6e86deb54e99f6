package harness

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A Value is that of a cell's last expression.
type Value struct {
	// Type is the expression's, as Go writes it.
	Type string `json:"type"`
	// Text is what fmt.Sprint gives. A long one is cut, and ends in "… (len N)" or "…".
	Text string `json:"text"`
	// Table is there for a 2-D array, a slice of structs or a map that is not empty.
	Table *Table `json:"table,omitempty"`
}

// A Table is the top left corner of a value in rows and columns.
type Table struct {
	// Kind is "grid" for a 2-D array, whose rows may differ in length. In a
	// "map" the first column has the keys.
	Kind string `json:"kind" ts:"grid structs map"`
	// Columns has the names of a struct's fields, and "" for a map's key or value.
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows"`
	// Height and Width count the rows and columns of the whole value.
	Height int `json:"height"`
	Width  int `json:"width"`
}

const (
	maxText    = 2000
	maxItem    = 60
	maxRows    = 50
	maxColumns = 50
)

// A Layout is a type as the reader wrote it, which reflect does not know in the interpreter.
type Layout interface {
	Kind() reflect.Kind
	Key() Layout
	Elem() Layout
	// Fields is empty for a library's struct that hides some.
	Fields() []Field
	// Text is what fmt prints for v.
	Text(v reflect.Value) string
}

// A Field is one of a struct's.
type Field struct {
	Name string
	Layout
}

// Describe takes the values of one expression. open is called only for one that is not nil.
func Describe(typ string, values []any, open func(any) (reflect.Value, Layout)) Value {
	if len(values) != 1 || values[0] == nil {
		texts := make([]string, len(values))
		for i, x := range values {
			texts[i] = cut(fmt.Sprint(x), maxText)
		}
		return Value{Type: typ, Text: strings.Join(texts, ", ")}
	}
	v, layout := open(values[0])
	value := Value{Type: typ, Text: layout.Text(v)}
	if short := cut(value.Text, maxText); short != value.Text {
		if value.Text = short; isList(layout) || layout.Kind() == reflect.Map || layout.Kind() == reflect.String {
			value.Text += fmt.Sprintf(" (len %d)", v.Len())
		}
	}
	switch {
	case layout.Kind() == reflect.Map && v.Len() > 0:
		value.Table = mapTable(v, layout)
	case !isList(layout) || v.Len() == 0:
	case isList(layout.Elem()):
		value.Table = grid(v, layout.Elem().Elem(), strings.HasSuffix(typ, "]rune"))
	case fieldsOf(layout.Elem()) != nil:
		value.Table = structTable(v, layout.Elem())
	}
	return value
}

func cut(text string, limit int) string {
	count := 0
	for i := range text {
		if count++; count > limit {
			return text[:i] + "…"
		}
	}
	return text
}

func isList(l Layout) bool { return l.Kind() == reflect.Slice || l.Kind() == reflect.Array }

// fieldsOf returns the first fields of a struct, or of what a pointer points to.
func fieldsOf(l Layout) []Field {
	if l.Kind() == reflect.Pointer {
		l = l.Elem()
	}
	if l.Kind() != reflect.Struct {
		return nil
	}
	return l.Fields()
}

// grid shows bytes or runes as characters if all of them are, as in a maze.
func grid(v reflect.Value, item Layout, runes bool) *Table {
	t := &Table{Kind: "grid", Height: v.Len()}
	for r := range v.Len() {
		t.Width = max(t.Width, v.Index(r).Len())
	}
	var characters [][]string
	allCharacters := runes || item.Kind() == reflect.Uint8
	for r := range min(v.Len(), maxRows) {
		texts, chars := []string{}, []string{}
		for c := range min(v.Index(r).Len(), maxColumns) {
			x := v.Index(r).Index(c)
			if texts = append(texts, cut(item.Text(x), maxItem)); allCharacters {
				char := x.Convert(reflect.TypeFor[rune]()).Interface().(rune)
				allCharacters = char >= ' ' && (char <= '~' || runes)
				chars = append(chars, string(char))
			}
		}
		t.Rows, characters = append(t.Rows, texts), append(characters, chars)
	}
	if allCharacters {
		t.Rows = characters
	}
	return t
}

// addColumns gives a struct a column for each field, and anything else one.
func (t *Table) addColumns(l Layout) {
	fields := fieldsOf(l)
	if fields == nil {
		fields = []Field{{}}
	}
	for _, field := range fields[:min(len(fields), maxColumns)] {
		t.Columns = append(t.Columns, field.Name)
	}
	t.Width += len(fields)
}

func itemsOf(v reflect.Value, l Layout) (texts []string) {
	fields := fieldsOf(l)
	if fields == nil {
		return []string{cut(l.Text(v), maxItem)}
	}
	for i, field := range fields[:min(len(fields), maxColumns)] {
		if v = reflect.Indirect(v); v.IsValid() {
			texts = append(texts, cut(field.Text(v.Field(i)), maxItem))
		} else {
			texts = append(texts, "<nil>")
		}
	}
	return texts
}

func structTable(v reflect.Value, item Layout) *Table {
	t := &Table{Kind: "structs", Height: v.Len()}
	t.addColumns(item)
	for i := range min(v.Len(), maxRows) {
		t.Rows = append(t.Rows, itemsOf(v.Index(i), item))
	}
	return t
}

func mapTable(v reflect.Value, l Layout) *Table {
	t := &Table{Kind: "map", Height: v.Len(), Columns: []string{""}, Width: 1}
	t.addColumns(l.Elem())
	var entries [][2]reflect.Value
	for key, value := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compare(a[0], b[0], l.Key()) })
	for _, entry := range entries[:min(len(entries), maxRows)] {
		t.Rows = append(t.Rows, append([]string{cut(l.Key().Text(entry[0]), maxItem)}, itemsOf(entry[1], l.Elem())...))
	}
	return t
}

// compare orders numbers by size, arrays and structs part by part, and all else by its text.
func compare(a, b reflect.Value, l Layout) (order int) {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case l.Kind() == reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compare(a.Index(i), b.Index(i), l.Elem())
		}
		return order
	case l.Kind() == reflect.Struct:
		for i, field := range l.Fields() {
			if order = compare(a.Field(i), b.Field(i), field.Layout); order != 0 {
				return order
			}
		}
	}
	return cmp.Compare(l.Text(a), l.Text(b))
}
