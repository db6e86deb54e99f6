package lower

import (
	"fmt"
	"go/token"
	"go/types"
)

// Unsupported is valid Go that cannot be run faithfully. Pos may be NoPos.
type Unsupported struct {
	Pos     token.Pos
	Message string
	Advice  Advice
}

func (u *Unsupported) Error() string { return u.Message }

// Advice is a way to write it instead, in both of the book's languages.
type Advice struct{ English, Korean string }

// There is one for each kind of refusal.
var (
	UseGo = Advice{
		"This is a limit of the interpreter, not a fault in your code. Run it with Go.",
		"코드의 잘못이 아니라 인터프리터의 한계입니다. Go로 실행해 보세요.",
	}
	WrapInStruct = Advice{
		"Put it in a struct, as in type node struct{ next map[byte]*node }.",
		"type node struct{ next map[byte]*node }처럼 구조체로 감싸세요.",
	}
	CopyFirst = Advice{
		"Copy it into a variable of your own, and use that.",
		"직접 선언한 변수에 복사한 다음 그 변수를 쓰세요.",
	}
	RecoverOutsideLoop = Advice{
		"Call recover before the loop.",
		"recover는 반복문에 들어가기 전에 호출하세요.",
	}
	UseLibraryType = Advice{
		"Pass one of the library's own types, such as a bufio.Reader or a bytes.Buffer.",
		"bufio.Reader나 bytes.Buffer처럼 라이브러리에 있는 타입을 넘기세요.",
	}
	ScanFields = Advice{
		"Scan into the fields instead, as in fmt.Scan(&p.r, &p.c).",
		"fmt.Scan(&p.r, &p.c)처럼 필드를 하나씩 읽으세요.",
	}
	PassASlice = Advice{
		"Put the arguments in a slice, and pass that.",
		"인자를 슬라이스에 담아서 넘기세요.",
	}
)

// Refusal returns the value with which to panic in order to give up on a program.
func Refusal(pos token.Pos, advice Advice, format string, args ...any) *Unsupported {
	return &Unsupported{pos, fmt.Sprintf(format, args...), advice}
}

// EndlessType is the refusal of a type such as `type trie map[byte]trie`.
func EndlessType(pos token.Pos, t types.Type) *Unsupported {
	if named, ok := t.(*types.Named); ok {
		pos = named.Obj().Pos()
	}
	name := types.TypeString(t, func(*types.Package) string { return "" })
	return Refusal(pos, WrapInStruct, "type %s contains itself with no struct in between", name)
}
