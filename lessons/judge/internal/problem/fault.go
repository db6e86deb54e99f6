package problem

import (
	"fmt"

	"github.com/mazebook/mazebook/lessons/run"
)

// A Text is a message in both languages.
type Text struct{ En, Ko string }

// In returns the Korean for "ko", and otherwise the English.
func (t Text) In(lang string) string {
	if lang == "ko" {
		return t.Ko
	}
	return t.En
}

func (t Text) with(detail Text) Text {
	return Text{fmt.Sprintf(t.En, detail.En), fmt.Sprintf(t.Ko, detail.Ko)}
}

// A Fault is in a problem itself, and says nothing of the program being judged.
type Fault struct {
	// Part is "shape", "reference", "generator" or "checker".
	Part string
	Text Text
	// Stdin is what the part was given, and Result what it did.
	Pair, Stdin, Want string
	Result            run.Result
}

func (f *Fault) Error() string { return f.Text.En }

var (
	referenceDiffers = Text{"the reference does not print the answer of case %.60q", "기준 풀이의 출력이 케이스 %.60q의 정답과 다릅니다"}
	referenceSilent  = Text{"the reference printed nothing on any input", "기준 풀이가 어떤 입력에서도 아무것도 출력하지 않았습니다"}
	generatorSilent  = Text{"the generator printed nothing; it must read a seed and a size, and print an input", "생성기가 아무것도 출력하지 않았습니다. 시드와 크기를 읽고 입력 하나를 출력해야 합니다"}
	generatorMisfit  = Text{"the generator's input does not fit the shape: %s", "생성기가 만든 입력이 입력 형식과 맞지 않습니다. %s"}
	checkerStrict    = Text{"the checker rejects the right answer of case %.60q", "검사기가 케이스 %.60q의 정답을 오답으로 판정합니다"}
	checkerLax       = Text{"the checker accepts nonsense; for a wrong answer it must call os.Exit(1)", "검사기가 엉뚱한 출력도 정답으로 판정합니다. 오답이면 os.Exit(1)을 호출해야 합니다"}

	partNames = map[string]Text{
		"reference": {"the reference", "기준 풀이가"}, "generator": {"the generator", "생성기가"}, "checker": {"the checker", "검사기가"},
	}
	endings = map[run.Status]Text{
		run.CompileError: {"%s does not compile", "%s 컴파일되지 않습니다"},
		run.Unsupported:  {"%s uses Go that this engine cannot run", "%s 이 엔진에서 실행할 수 없는 기능을 사용합니다"},
		run.RuntimeError: {"%s ends with an error on this input", "%s 이 입력에서 오류로 끝납니다"},
		run.TimeLimit:    {"%s runs out of time on this input", "%s 이 입력에서 시간 제한을 넘깁니다"},
		run.MemoryLimit:  {"%s runs out of memory on this input", "%s 이 입력에서 메모리 제한을 넘깁니다"},
		run.OutputLimit:  {"%s prints too much on this input", "%s 이 입력에서 출력 제한을 넘깁니다"},
	}
)

// failed is the fault of a part whose run did not end well.
func failed(part, stdin string, result run.Result) *Fault {
	if result.Status == run.CompileError || result.Status == run.Unsupported {
		stdin = ""
	}
	return &Fault{Part: part, Text: endings[result.Status].with(partNames[part]), Stdin: stdin, Result: result}
}

// TooFewAnswered is the fault of a reference that left nearly all made inputs
// without an answer, such as this one.
func (o *Own) TooFewAnswered(unanswered, made int, stdin string) *Fault {
	stored, _ := o.answers.Load(stdin)
	result, _ := stored.(run.Result)
	return &Fault{Part: "reference", Stdin: stdin, Result: result, Text: Text{
		fmt.Sprintf("the reference gave no answer to %d of the %d inputs that were made, such as this one; mend it, or narrow the shape, or write a generator", unanswered, made),
		fmt.Sprintf("만들어 본 입력 %d개 가운데 %d개에 기준 풀이가 답을 내지 못했습니다. 아래 입력이 그 예입니다. 기준 풀이를 고치거나, 입력 형식을 좁히거나, 생성기를 작성해 주세요", made, unanswered),
	}}
}
