package unconfined

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/mazebook/mazebook/lessons/run"
	"github.com/mazebook/mazebook/lessons/run/internal/sandbox"
)

var outOfMemory = regexp.MustCompile(`(?m)^MemoryError|java\.lang\.OutOfMemoryError|std::bad_alloc`)

func (p *Program) result(outcome sandbox.Result, state *os.ProcessState, lang string) run.Result {
	result := run.Result{
		Status: run.OK, Stdout: strings.ReplaceAll(string(outcome.Stdout), "\r\n", "\n"), Stderr: p.asUsers(outcome.Stderr),
		ExitCode: state.ExitCode(), Engine: run.Engine(p.Name), Millis: float64(outcome.Elapsed.Microseconds()) / 1000,
		Diagnostics: []run.Diagnostic{},
	}
	var d run.Diagnostic
	switch {
	case outcome.Status == sandbox.TimeLimit:
		result.Status, d.Message = run.TimeLimit, fmt.Sprintf("time limit of %v exceeded", p.limits.Time)
	case outcome.Status == sandbox.OutputLimit:
		result.Status, d.Message = run.OutputLimit, fmt.Sprintf("output limit of %d bytes exceeded", p.limits.Output)
	case outcome.Status == sandbox.MemoryLimit, !state.Success() && outOfMemory.MatchString(result.Stderr):
		result.Status, d.Message = run.MemoryLimit, fmt.Sprintf("memory limit of %d MiB exceeded", p.limits.Memory>>20)
	case !state.Success():
		result.Status, d = run.RuntimeError, p.crash(result.Stderr, state, lang)
		if d.Line > 0 {
			result.ExitCode = 2 // as after a panic: Python's and Java's 1 is also a checker's "wrong"
		}
	default:
		return result
	}
	result.Diagnostics = append(result.Diagnostics, d)
	return result
}

var (
	pythonException = regexp.MustCompile(`(?m)^[\w.]+(Error|Exception|StopIteration)\b.*`)
	javaException   = regexp.MustCompile(`(?m)^Exception in thread "[^"]*" (.*)`)
)

// windowsFaults are the exit codes that stand for Unix's signals.
var windowsFaults = map[uint32]string{
	0xC0000005: "access violation", 0xC00000FD: "stack overflow", 0xC0000094: "division by zero",
	0xC0000374: "corrupted heap", 0xC0000409: "aborted",
}

// crash says what ended the program and, from a stack trace, at which line.
func (p *Program) crash(stderr string, state *os.ProcessState, lang string) run.Diagnostic {
	d := run.Diagnostic{Message: "the program ended with " + state.String()}
	if fault, ok := windowsFaults[uint32(state.ExitCode())]; ok {
		d.Message += " (" + fault + ")"
	}
	if all := pythonException.FindAllString(stderr, -1); all != nil && strings.Contains(stderr, "Traceback") {
		d.Message = all[len(all)-1]
		if frames := regexp.MustCompile(`File "`+regexp.QuoteMeta(p.file)+`", line (\d+)`).FindAllStringSubmatch(stderr, -1); frames != nil {
			d.Line, _ = strconv.Atoi(frames[len(frames)-1][1])
		}
	} else if match := javaException.FindStringSubmatch(stderr); match != nil {
		d.Message = match[1]
		if frame := regexp.MustCompile(`\(` + regexp.QuoteMeta(filepath.Base(p.file)) + `:(\d+)\)`).FindStringSubmatch(stderr); frame != nil {
			d.Line, _ = strconv.Atoi(frame[1])
		}
	}
	for _, h := range crashHints {
		if h.message.MatchString(d.Message) {
			if d.Hint = h.en; lang == "ko" {
				d.Hint = h.ko
			}
			break
		}
	}
	return d
}

var crashHints = []struct {
	message *regexp.Regexp
	en, ko  string
}{
	{
		regexp.MustCompile(`^IndexError: (list|string)|IndexOutOfBounds`),
		"Indexes run from 0 to length-1. Check that a cell is inside the grid before you read it.",
		"인덱스는 0부터 길이-1까지입니다. 칸을 읽기 전에 격자 안에 있는지 먼저 확인하세요.",
	},
	{
		regexp.MustCompile(`^RecursionError`),
		"Python stops a recursion at about 1,000 calls. If this one should go deeper, call sys.setrecursionlimit or use a queue.",
		"파이썬은 재귀가 약 1,000단계를 넘으면 멈춥니다. 더 깊이 들어가야 한다면 sys.setrecursionlimit을 호출하거나 큐를 쓰세요.",
	},
	{
		regexp.MustCompile(`StackOverflowError|stack overflow`),
		"The recursion went too deep. See that it ends, and that it marks a cell before it goes on from there.",
		"재귀가 너무 깊어졌습니다. 재귀가 끝나는지, 다음 칸으로 가기 전에 방문 처리를 하는지 확인하세요.",
	},
	{
		regexp.MustCompile(`^EOFError|NoSuchElementException`),
		"The program asked for more than there was: from the input, or from an empty queue.",
		"남아 있지 않은 값을 꺼내려 했습니다. 입력을 너무 많이 읽거나 빈 큐에서 꺼내지 않는지 확인하세요.",
	},
	{
		regexp.MustCompile(`segmentation fault|bus error|access violation`),
		"The program touched memory that is not its own. The usual causes are an index outside an array and a recursion that goes too deep.",
		"프로그램이 자기 것이 아닌 메모리에 접근했습니다. 배열 밖의 인덱스나 너무 깊은 재귀가 흔한 원인입니다.",
	},
}
