package run

import (
	"regexp"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// A hint is one line of advice that goes beside Go's own message.
type hint struct{ en, ko string }

func (h hint) in(lang string) string {
	if lang == "ko" {
		return h.ko
	}
	return h.en
}

var (
	indexOutOfRange = hint{
		"Indexes run from 0 to length-1. Check that a cell is inside the grid before you read it.",
		"인덱스는 0부터 길이-1까지입니다. 칸을 읽기 전에 격자 안에 있는지 먼저 확인하세요.",
	}
	nilMap = hint{
		"A map must be made before you store in it: m = make(map[K]V).",
		"맵은 먼저 만들어야 값을 넣을 수 있습니다: m = make(map[K]V).",
	}
	unusedVariable = hint{
		"Go rejects a variable that is never read. Use it, delete it, or write _ in its place.",
		"Go에서는 쓰지 않는 변수가 오류입니다. 사용하거나, 지우거나, 이름을 _로 바꾸세요.",
	}
	unusedImport = hint{
		"Go rejects an import that is never used. Delete it.",
		"Go에서는 쓰지 않는 import가 오류입니다. 지워 주세요.",
	}
	byteAndInt = hint{
		"Go never mixes byte and int by itself. Convert one side, as in int(row[c] - '0').",
		"Go는 byte와 int를 자동으로 바꿔 주지 않습니다. int(row[c] - '0')처럼 한쪽을 변환하세요.",
	}
	whileLoop = hint{
		"Go has no while. Write for in its place: for len(queue) > 0 { … }.",
		"Go에는 while이 없습니다. 대신 for를 쓰세요: for len(queue) > 0 { … }.",
	}
	elseOnNewLine = hint{
		"else goes on the same line as the closing brace: } else {.",
		"else는 닫는 중괄호와 같은 줄에 써야 합니다: } else {.",
	}
	braceOnNewLine = hint{
		"An opening brace goes at the end of the line before, never on a line of its own.",
		"여는 중괄호는 새 줄이 아니라 앞줄 끝에 써야 합니다.",
	}
	mainLocal = hint{
		"A variable made with := is seen only by its own cell's statements. Declare it with var to share it.",
		":=로 만든 변수는 그 셀의 문장에서만 보입니다. 함수나 다른 셀에서도 쓰려면 var로 선언하세요.",
	}
	inputRanOut = hint{
		"The input ended before this read. Check the input, and how many values the program reads.",
		"읽을 입력이 더 없습니다. 입력이 빠지지 않았는지, 값을 너무 많이 읽지 않는지 확인하세요.",
	}
	unflushedWriter = hint{
		"Output is still waiting in this bufio.Writer. Call its Flush before the program ends.",
		"출력이 bufio.Writer에 남아 있습니다. 프로그램이 끝나기 전에 Flush를 호출하세요.",
	}
	growingQueue = hint{
		"This queue kept growing. Mark a cell as visited when you push it, not when you pop it.",
		"이 큐가 계속 커졌습니다. 방문 표시는 큐에서 꺼낼 때가 아니라 넣을 때 하세요.",
	}
	outsideLibrary = hint{
		"Programs here have standard input and output and the common packages, such as fmt, bufio, sort and strings.",
		"여기서는 표준 입출력과 fmt, bufio, sort, strings 같은 자주 쓰는 패키지만 쓸 수 있습니다.",
	}
	callInput = hint{
		`Write each argument as JSON on a line of its own, such as 3, "text" or [[1,0],[0,1]].`,
		`인자를 한 줄에 하나씩 JSON으로 쓰세요. 예: 3, "text", [[1,0],[0,1]]`,
	}
	exitedAbove = hint{
		"This cell depends on that one, which called os.Exit. Use return there.",
		"이 셀에 필요한 위쪽 셀이 os.Exit를 호출했습니다. 그 셀에서 대신 return을 쓰세요.",
	}
	endlessRecursion = hint{
		"The recursion went too deep. Check its base case, and that a cell is marked before the next call.",
		"재귀가 너무 깊어졌습니다. 종료 조건이 있는지, 다음 호출 전에 방문 표시를 하는지 확인하세요.",
	}
)

var (
	mixesByteAndInt = regexp.MustCompile(`mismatched types (byte and int|int and byte)\)|type byte\) as int value|type int\) as byte value`)
	startsWithElse  = regexp.MustCompile(`^\s*else\b`)
)

// faultHint goes by text because go/types exports no error codes.
func faultHint(fault check.Fault) hint {
	message := fault.Message
	syntax := strings.HasPrefix(message, "syntax error")
	switch {
	case fault.Language != "":
		return otherLanguage(fault.Language)
	case fault.Unsupported:
		return outsideLibrary
	case slipHint(fault) != hint{}:
		return slipHint(fault)
	case syntax && startsWithElse.MatchString(fault.LineText):
		return elseOnNewLine
	case syntax && (strings.Contains(message, "newline before {") || strings.Contains(message, "newline, expected {")):
		return braceOnNewLine
	case strings.Contains(message, "declared and not used"):
		return unusedVariable
	case strings.Contains(message, " imported ") && strings.HasSuffix(message, "and not used"):
		return unusedImport
	case fault.MainLocal:
		return mainLocal
	case mixesByteAndInt.MatchString(message):
		return byteAndInt
	}
	return hint{}
}

func crashHint(message string) hint {
	switch {
	case strings.Contains(message, "runtime error: index out of range"):
		return indexOutOfRange
	case strings.Contains(message, "assignment to entry in nil map"):
		return nilMap
	}
	return hint{}
}
