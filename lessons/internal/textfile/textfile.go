// Package textfile reads text as people save it, and returns it in one form:
// UTF-8 in NFC, with LF line ends and no byte order mark.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// An Error says where a file stops being text.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return "the file is not UTF-8: " + e.Cause + "; save it as UTF-8" }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Clean returns UTF-8 data in the one form, or an *Error for any other data.
func Clean(data []byte) (string, error) {
	text := lineEnds.Replace(strings.TrimPrefix(string(data), "\uFEFF"))
	line := 1
	for i, r := range text {
		switch {
		case r == '\n':
			line++
		case r == 0:
			return "", &Error{line, "it has a NUL byte, as UTF-16 and binary files do"}
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			return "", &Error{line, "this line has bytes of another encoding"}
		}
	}
	return norm.NFC.String(text), nil
}

// Decode converts UTF-16 with a byte order mark, and Korean in CP949, to UTF-8,
// and names the encoding that it found. Other data comes back as it is, with no
// name, for Clean to accept or refuse.
func Decode(data []byte) (decoded []byte, name string) {
	enc, name := encodingOf(data)
	if enc == nil {
		return data, ""
	}
	// A decoder replaces what it cannot read, so only the way back shows a loss.
	decoded, err := enc.NewDecoder().Bytes(data)
	if err != nil {
		return data, ""
	}
	if back, err := enc.NewEncoder().Bytes(decoded); err != nil || !bytes.Equal(back, data) {
		return data, ""
	}
	return decoded, name
}

func encodingOf(data []byte) (enc encoding.Encoding, name string) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM), "UTF-16"
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM), "UTF-16"
	case !utf8.Valid(data) && looksKorean(data):
		return korean.EUCKR, "CP949"
	}
	return nil, ""
}

// looksKorean reports whether data, read as CP949, is mostly everyday Hangul.
// Windows-1252, Shift JIS and GBK often decode as CP949 too, but into rare
// syllables and Hanja.
func looksKorean(data []byte) bool {
	everyday, rare := 0, 0
	for i := 0; i+1 < len(data); i++ {
		lead, trail := data[i], data[i+1]
		if lead < utf8.RuneSelf {
			continue
		}
		i++
		switch {
		case trail >= 0xA1 && lead >= 0xB0 && lead <= 0xC8:
			everyday++
		case trail >= 0xA1 && lead >= 0xA1 && lead <= 0xA9: // punctuation and symbols
		default:
			rare++
		}
	}
	return everyday > 4*rare
}

// Edit changes a file's text, which it leaves as saved but for the encoding,
// and returns the file in its own encoding again.
func Edit(data []byte, change func(text string) string) ([]byte, error) {
	decoded, name := Decode(data)
	if name == "" {
		const bom = "\uFEFF"
		text := strings.TrimPrefix(string(data), bom)
		return []byte(string(data[:len(data)-len(text)]) + change(text)), nil
	}
	enc, _ := encodingOf(data)
	data, err := enc.NewEncoder().Bytes([]byte(change(string(decoded))))
	if err != nil {
		return nil, fmt.Errorf("%s lacks some of its characters; save the file as UTF-8", name)
	}
	return data, nil
}
