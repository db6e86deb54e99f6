package scene

import "bytes"

// The values in a trace are JSON that the recorder wrote, and there are too
// many of them for encoding/json.

// maxFields is how many numbers of an entry are looked at.
const maxFields = 6

type fields [maxFields]int

// fieldsOf returns the first numbers and bools in a value, however nested.
func fieldsOf(value []byte) (f fields, n int) {
	for i := 0; i < len(value) && n < maxFields; i++ {
		switch c := value[i]; {
		case c == '"':
			i = endOfString(value, i)
		case c == 't':
			f[n] = 1
			n++
		case c == 'f':
			n++
		case c == '-' || isDigit(c):
			if c == '-' {
				i++
			}
			for ; i < len(value) && isDigit(value[i]); i++ {
				f[n] = f[n]*10 + int(value[i]-'0')
			}
			if c == '-' {
				f[n] = -f[n]
			}
			for i < len(value) && value[i] != ',' { // a fraction, or closing brackets
				i++
			}
			n++
		}
	}
	return f, n
}

// numberOf reads a value that is one number or bool.
func numberOf(value []byte) (number int, ok bool) {
	if len(value) == 0 || value[0] == '[' || value[0] == '{' {
		return 0, false
	}
	f, n := fieldsOf(value)
	return f[0], n == 1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// endOfString returns the place of the quote that closes the one at i.
func endOfString(value []byte, i int) int {
	for i++; i < len(value) && value[i] != '"'; i++ {
		if value[i] == '\\' {
			i++
		}
	}
	return i
}

// elementsOf splits an array.
func elementsOf(value []byte) (elements [][]byte) {
	if len(value) <= len("[]") || value[0] != '[' {
		return nil
	}
	depth, from := 0, 1
	for i := 1; i < len(value)-1; i++ {
		switch value[i] {
		case '"':
			i = endOfString(value, i)
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ',':
			if depth == 0 {
				elements, from = append(elements, value[from:i]), i+1
			}
		}
	}
	return append(elements, value[from:len(value)-1])
}

// onlyLeaf returns the number or bool that nested arrays hold throughout, or nil.
func onlyLeaf(value []byte) (leaf []byte) {
	for next := range bytes.FieldsFuncSeq(value, func(c rune) bool { return c == '[' || c == ']' || c == ',' }) {
		if leaf != nil && !bytes.Equal(next, leaf) {
			return nil
		}
		leaf = next
	}
	if _, ok := numberOf(leaf); !ok {
		return nil
	}
	return leaf
}
