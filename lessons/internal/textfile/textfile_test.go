package textfile

import (
	"errors"
	"testing"
)

func TestCleanRefusesWhatIsNotUTF8(t *testing.T) {
	for name, c := range map[string]struct {
		data string
		line int
	}{
		"CP949":                {"\xb9\xcc\xb7\xce", 1},
		"UTF-16 with a BOM":    {"\xff\xfe#\x00 \x00Q\x00", 1},
		"UTF-16LE with no BOM": {"#\x00 \x00Q\x00", 1},
		"one bad byte":         {"미로 \uFFFD\r\n\r\n\xff", 3},
	} {
		_, err := Clean([]byte(c.data))
		if bad, ok := errors.AsType[*Error](err); !ok || bad.Line != c.line {
			t.Errorf("%s: got %#v, want an error at line %d", name, err, c.line)
		}
	}
}

func TestDecodeConvertsOnlyTheUnambiguous(t *testing.T) {
	for name, c := range map[string]struct{ data, want, encoding string }{
		"CP949":             {"\xb9\xcc\xb7\xce \xa1\xe6 Q", "미로 → Q", "CP949"},
		"UTF-16LE":          {"\xff\xfe#\x00 \x00\x50\xd0", "# 큐", "UTF-16"},
		"UTF-16BE":          {"\xfe\xff\x00#\x00 \xd0\x50", "# 큐", "UTF-16"},
		"UTF-8":             {data: "미로"},
		"UTF-16 cut short":  {data: "\xff\xfe#\x00 "},
		"CP949 cut short":   {data: "\xb9\xcc\xb7\xce\xb9"},
		"Windows-1252":      {data: "it\x92s a caf\xe9s"},
		"Shift JIS":         {data: "\x96\xc0\x98\x48"},
		"UTF-8 and CP949":   {data: "너비 우선 탐색 \xb9\xcc\xb7\xce"},
		"UTF-16 and no BOM": {data: "#\x00 \x00Q\x00"},
	} {
		if c.want == "" {
			c.want = c.data
		}
		if got, encoding := Decode([]byte(c.data)); string(got) != c.want || encoding != c.encoding {
			t.Errorf("%s: got %q as %q, want %q as %q", name, got, encoding, c.want, c.encoding)
		}
	}
}
