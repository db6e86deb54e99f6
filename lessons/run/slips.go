package run

import (
	"fmt"
	"regexp"
	"sync"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// otherLanguage is the hint for a program in Java, C++ or Python.
func otherLanguage(name string) hint {
	file := map[string]string{"Java": "Main.java", "C++": "main.cpp", "Python": "main.py"}[name]
	return hint{
		fmt.Sprintf("This looks like %s, and only Go runs here. Rewrite it in Go, or have it judged as it is in a terminal: playground judge PROBLEM %s", name, file),
		fmt.Sprintf("%s 코드로 보입니다. 여기서는 Go만 실행됩니다. Go로 옮겨 쓰거나, 터미널에서 그대로 채점하세요: playground judge PROBLEM %s", name, file),
	}
}

// A slip is a habit from another language. It is known by the message and the reader's line.
type slip struct {
	message, line string
	hint
}

const (
	syntaxError = `^syntax error`
	// statementStart comes before the first word of a statement.
	statementStart = `(^|[{};])\s*`
)

// The first that matches wins.
var slips = []slip{
	{syntaxError, `^\s*(package +\w+|import *["(]|func +main *\()`, hint{
		"A whole program seems to be pasted inside another. Select all of the cell, and paste over it.",
		"프로그램 안에 프로그램 전체를 또 붙여 넣은 것 같습니다. 셀의 내용을 모두 선택한 다음 붙여 넣으세요.",
	}},
	{syntaxError + `: unexpected name \S+, expected \($`, `^\s*func +[\pL\w]+ *\(`, hint{
		"A func with a name cannot be inside another. Move it out, check for a missing } above, or write name := func(…) { … }.",
		"이름 있는 func는 다른 함수 안에 둘 수 없습니다. 밖으로 옮기거나, 위쪽에 빠진 }가 없는지 확인하거나, name := func(…) { … }로 쓰세요.",
	}},
	{syntaxError + `|^undefined: while$`, statementStart + `while\b`, whileLoop},
	{syntaxError, statementStart + `for *\(.*[;:].*\)`, hint{
		"A for has no parentheses, and declares with := as in for i := 0; i < n; i++ { … } or for _, x := range a { … }.",
		"for에는 괄호를 쓰지 않고 :=로 선언합니다: for i := 0; i < n; i++ { … } 또는 for _, x := range a { … }.",
	}},
	{syntaxError, statementStart + `for +.+ +in\b`, hint{
		"Go has no in. Write for i := range n { … } or for _, x := range a { … }.",
		"Go에는 in이 없습니다. for i := range n { … } 또는 for _, x := range a { … }로 쓰세요.",
	}},
	{syntaxError, statementStart + `(for +)?(int|long|double|float|bool|boolean|char|[sS]tring|auto|let|void)(\[\])* +[\pL_]`, hint{
		"In Go the type comes after the name: var x int = 3, or just x := 3. A function is func f(n int) int { … }.",
		"Go에서는 타입을 이름 뒤에 씁니다: var x int = 3 또는 간단히 x := 3. 함수는 func f(n int) int { … }입니다.",
	}},
	{`^invalid character U\+003F`, ``, hint{
		"Go has no ?: operator. Use if: x := b, and then if cond { x = a }. For the smaller or larger, use min or max.",
		"Go에는 삼항 연산자(?:)가 없습니다. x := b 다음에 if cond { x = a }로 쓰세요. 작은 값이나 큰 값은 min, max로 구합니다.",
	}},
	{`^invalid character U\+0023`, ``, hint{"A comment starts with // in Go.", "Go의 주석은 //로 시작합니다."}},
	{syntaxError, `\belif\b`, hint{"Write } else if cond { in place of elif.", "elif 대신 } else if cond {로 쓰세요."}},
	{syntaxError, `\b(if|for|return)\b.*\b(and|or|not)\b`, hint{"Write &&, || and ! in place of and, or and not.", "and, or, not 대신 &&, ||, !를 쓰세요."}},
	{syntaxError, `(^|[^\w\])\pL])(\+\+|--)[\pL_]|\[[^\]]*(\+\+|--)\]`, hint{
		"In Go i++ is a statement of its own: it has no value, and there is no ++i.",
		"Go에서 i++는 값이 없는 독립된 문장입니다. ++i도 없습니다.",
	}},
	{`no field or method (append|push|push_back|add|offer|emplace_back)\)`, ``, hint{
		"A slice has no methods. To add at its end, write q = append(q, x).",
		"슬라이스에는 메서드가 없습니다. 끝에 넣으려면 q = append(q, x)로 쓰세요.",
	}},
	{`no field or method (pop|popleft|pop_front|pop_back|poll|front|back|top|peek)\)`, ``, hint{
		"A slice has no methods. Take the first with x := q[0]; q = q[1:], or the last with x := q[len(q)-1]; q = q[:len(q)-1].",
		"슬라이스에는 메서드가 없습니다. 맨 앞은 x := q[0]; q = q[1:]로, 맨 뒤는 x := q[len(q)-1]; q = q[:len(q)-1]로 꺼냅니다.",
	}},
	{`no field or method (?i:length|size|len|empty|isEmpty)\)`, ``, hint{
		"Write len(a) for the length of a slice, a string or a map, and len(a) == 0 to see if it is empty.",
		"슬라이스, 문자열, 맵의 길이는 len(a)입니다. 비었는지는 len(a) == 0으로 확인합니다.",
	}},
	{`mismatched types ((byte|rune) and untyped string|untyped string and (byte|rune))|untyped string constant\) (to type|as) (byte|rune)`, ``, hint{
		`One character of a string is a byte or a rune. Write it in single quotes: s[0] == '1', not "1".`,
		`문자열의 한 글자는 byte나 rune입니다. "1"이 아니라 s[0] == '1'처럼 작은따옴표로 쓰세요.`,
	}},
	{`^more than one character in rune literal`, ``, hint{
		"Single quotes hold one character. A string takes double quotes.",
		"작은따옴표 안에는 한 글자만 들어갑니다. 문자열은 큰따옴표로 감싸세요.",
	}},
	{`^undefined: (abs|Math)$|in argument to math\.Abs$`, `(?i)\babs *\(`, hint{
		"Go has no abs for integers. Write max(x, -x); math.Abs takes only a float64.",
		"Go에는 정수용 abs가 없습니다. max(x, -x)로 쓰세요. math.Abs는 float64만 받습니다.",
	}},
	{`^undefined: (True|False|None|null|NULL|nullptr)$`, ``, hint{"In Go these are true, false and nil.", "Go에서는 true, false, nil이라고 씁니다."}},
	{`^undefined: (System|cout|printf)$`, ``, hint{"Print with fmt.Println(x) or fmt.Printf.", "출력은 fmt.Println(x)나 fmt.Printf로 합니다."}},
	{`^non-boolean condition`, ``, hint{
		"A condition must be a bool. Compare it: n != 0, or len(q) > 0.",
		"조건은 bool이어야 합니다. n != 0이나 len(q) > 0처럼 비교하세요.",
	}},
	{`index -\d+ .*must not be negative`, ``, hint{"Go has no negative indexes. The last is a[len(a)-1].", "Go에는 음수 인덱스가 없습니다. 마지막 원소는 a[len(a)-1]입니다."}},
	{`^append\(.* is not used$`, ``, hint{"append returns the longer slice. Keep it: q = append(q, x).", "append는 늘어난 슬라이스를 돌려줍니다. q = append(q, x)처럼 다시 대입하세요."}},
}

// slipPatterns are compiled only for a program that has a fault.
var slipPatterns = sync.OnceValue(func() (patterns [][2]*regexp.Regexp) {
	for _, s := range slips {
		patterns = append(patterns, [2]*regexp.Regexp{regexp.MustCompile(s.message), regexp.MustCompile(s.line)})
	}
	return patterns
})

func slipHint(fault check.Fault) hint {
	for i, patterns := range slipPatterns() {
		if patterns[0].MatchString(fault.Message) && patterns[1].MatchString(fault.LineText) {
			return slips[i].hint
		}
	}
	return hint{}
}
