package check

import (
	"errors"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

// syntaxFaults returns the first syntax error alone: the rest mostly follow from it.
func (u *unit) syntaxFaults(err error) []Fault {
	var list scanner.ErrorList
	if errors.As(err, &list) {
		offset := u.text.sourceOffset(list[0].Pos.Offset)
		if u.form != bare || u.stray == nil || offset < u.stray.offset {
			first := list[0]
			for _, e := range list { // a bad character explains the parser's surprise at it
				if e.Pos == first.Pos && !strings.HasPrefix(e.Msg, "expected") && !strings.HasPrefix(e.Msg, "missing") {
					first = e
				}
			}
			message := compilerWords(first.Msg, u.describeToken(offset))
			if strings.HasPrefix(u.source[offset:], "''") {
				message, offset = "empty rune literal or unescaped '", offset+1
			} else if strings.HasPrefix(message, "newline in ") {
				offset += strings.IndexByte(u.source[offset:]+"\n", '\n')
			}
			// The end of the source is marked on its last line, where a reader can see it.
			return []Fault{u.fault(min(offset, len(strings.TrimSuffix(u.source, "\n"))), message)}
		}
	}
	if u.stray != nil { // it would have closed the main that the cell was given
		return []Fault{u.fault(u.stray.offset, "syntax error: unexpected "+u.stray.kind.String()+" at end of statement")}
	}
	return nil
}

// describeToken names the token at offset as the compiler does.
func (u *unit) describeToken(offset int) string {
	for _, t := range u.tokens {
		switch {
		case t.offset < offset || t.offset == len(u.source):
		case t.kind == token.IDENT:
			return "name " + t.text
		case t.kind.IsLiteral():
			return "literal " + t.text
		case t.kind.IsKeyword():
			return "keyword " + t.text
		case t.kind == token.COMMA:
			return "comma"
		case t.kind == token.SEMICOLON && t.text == "\n":
			return "newline"
		case t.kind == token.SEMICOLON:
			return "semicolon"
		default:
			return t.kind.String()
		}
	}
	return "EOF"
}

// rewordings turn go/parser's messages into the compiler's. The first match
// wins, and @ stands for the token that was found.
var rewordings = []struct {
	parser   *regexp.Regexp
	compiler string
}{
	{regexp.MustCompile(`^string literal not terminated`), "newline in string"},
	{regexp.MustCompile(`^raw string literal not terminated`), "string not terminated"},
	{regexp.MustCompile(`^rune literal not terminated`), "newline in rune literal"},
	{regexp.MustCompile(`^illegal rune literal`), "more than one character in rune literal"},
	{regexp.MustCompile(`^illegal character (U.*)`), "invalid character $1"},
	{regexp.MustCompile(`^(comment not terminated|curly quotation mark.*|illegal .*|invalid .*|unknown escape)`), "$1"},
	{regexp.MustCompile(`^expected declaration`), "syntax error: non-declaration statement outside function body"},
	{regexp.MustCompile(`^expected statement, found '(else|case|default|\+\+|--)'`), "syntax error: unexpected @, expected }"},
	{regexp.MustCompile(`^expected (';'|statement), found 'EOF'`), "syntax error: unexpected EOF, expected }"},
	{regexp.MustCompile(`^expected (';'|statement)`), "syntax error: unexpected @ at end of statement"},
	{regexp.MustCompile(`^expected boolean expression, found assignment`), "syntax error: cannot use assignment as value"},
	{regexp.MustCompile(`^expected operand`), "syntax error: unexpected @, expected expression"},
	{regexp.MustCompile(`^expected 'IDENT'`), "syntax error: unexpected @, expected name"},
	{regexp.MustCompile(`^expected '([^']+)', found`), "syntax error: unexpected @, expected $1"},
	{regexp.MustCompile(`^expected (type), found`), "syntax error: unexpected @, expected $1"},
	{regexp.MustCompile(`^missing ','.* in composite literal`), "syntax error: unexpected @ in composite literal; possibly missing comma or }"},
	{regexp.MustCompile(`^missing ','.* in (argument list|parameter list)`), "syntax error: unexpected @ in $1; possibly missing comma or )"},
	{regexp.MustCompile(`^unexpected newline, expect\w+ \{ after (\w+) clause`), "syntax error: unexpected newline, expected { after $1 clause"},
}

func compilerWords(message, found string) string {
	for _, r := range rewordings {
		if m := r.parser.FindStringSubmatchIndex(message); m != nil {
			template := strings.Replace(r.compiler, "@", strings.ReplaceAll(found, "$", "$$"), 1)
			return string(r.parser.ExpandString(nil, template, message, m))
		}
	}
	return "syntax error: " + message
}
