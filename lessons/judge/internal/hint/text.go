package hint

import (
	"fmt"
	"strings"

	"github.com/mazebook/mazebook/lessons/internal/shape"
	"github.com/mazebook/mazebook/lessons/judge/internal/problem"
)

var none problem.Text

func text(en, ko string) problem.Text { return problem.Text{En: en, Ko: ko} }

// fill puts numbers and texts into both wordings.
func fill(en, ko string, args ...any) problem.Text {
	var inEnglish, inKorean []any
	for _, arg := range args {
		if t, ok := arg.(problem.Text); ok {
			inEnglish, inKorean = append(inEnglish, t.En), append(inKorean, t.Ko)
		} else {
			inEnglish, inKorean = append(inEnglish, arg), append(inKorean, arg)
		}
	}
	return text(fmt.Sprintf(en, inEnglish...), fmt.Sprintf(ko, inKorean...))
}

// Each hint first says what was seen, which is certain, and then where to look.
var (
	movesForCells = text(
		"Your answer was one less than the right one on every route tried. This problem counts cells, both ends included, not moves: the start counts as 1.",
		"확인한 모든 경로에서 답이 정답보다 1 작습니다. 이 문제는 이동 횟수가 아니라 양 끝을 포함한 칸 수를 셉니다. 출발 칸을 1로 세어 보세요.",
	)
	cellsForMoves = text(
		"Your answer was one more than the right one on every route tried. This problem counts moves, not the places visited: the start counts as 0.",
		"확인한 모든 경로에서 답이 정답보다 1 큽니다. 이 문제는 지나간 칸 수가 아니라 이동 횟수를 셉니다. 출발 위치를 0으로 세어 보세요.",
	)
	oneDayMore = text(
		"Your answer was one more than the right one on every grid that fills. The sources are full on day 0, not day 1.",
		"끝까지 퍼지는 모든 입력에서 답이 정답보다 1 큽니다. 처음부터 차 있는 칸은 1일이 아니라 0일로 세어야 합니다.",
	)
	zeroForUnreached = text(
		"Your program printed 0 wherever the answer is -1, and was right on the other inputs tried. Tell a cell that was never reached from one at distance 0.",
		"정답이 -1인 입력에서만 틀리고, 그때마다 0을 출력합니다. 한 번도 도달하지 못한 칸과 거리가 0인 칸을 구별하세요.",
	)
	longerRoute = text(
		"Your answer is the length of a real route, but not of the shortest. Check that every move is tried, and that cells are taken in order of distance: a queue does that, and a stack or recursion does not.",
		"출력한 값은 실제로 있는 경로의 길이지만 최단 거리는 아닙니다. 빠뜨린 이동은 없는지, 가까운 칸부터 꺼내는지 확인하세요. 큐는 가까운 칸부터 꺼내지만 스택과 재귀는 그렇지 않습니다.",
	)
	revisitWithKey = text(
		"Your program was wrong only where a cell must be visited again with a new key. The same cell with other keys is another state: mark (row, column, keys) as visited, not the cell alone.",
		"새 열쇠를 들고 같은 칸을 다시 지나야 하는 입력에서만 틀립니다. 같은 칸이라도 가진 열쇠가 다르면 다른 상태입니다. 칸이 아니라 (행, 열, 열쇠)에 방문 처리를 하세요.",
	)
	revisitUnbroken = text(
		"Your program was wrong only where a route that has broken a wall gets to a cell first, and one that has not is needed later. Those are two states: mark (row, column, broken) as visited, not the cell alone.",
		"벽을 부순 경로가 어떤 칸에 먼저 도착하지만 부수지 않은 경로가 필요한 입력에서만 틀립니다. 같은 칸이라도 벽을 부쉈는지에 따라 다른 상태입니다. 칸이 아니라 (행, 열, 부쉈는지)에 방문 처리를 하세요.",
	)
	laterCase = text(
		"Each of these cases is answered right alone, but a later one is wrong when it follows another. Look for what one case leaves behind for the next, such as a visited array, a queue or input that it did not read.",
		"테스트 케이스를 하나씩 넣으면 모두 맞지만, 이어서 넣으면 뒤의 것이 틀립니다. 방문 배열이나 큐, 읽다 만 입력처럼 앞 케이스에서 쓰던 것이 남아 있지 않은지 확인하세요.",
	)
	oneMore = text(
		"Your answer was exactly one more than the right one on every input tried, unless that is -1. Check where the count starts, and what is added to it at the end.",
		"정답이 -1인 경우를 빼면, 확인한 모든 입력에서 답이 정답보다 정확히 1 큽니다. 몇부터 세기 시작하는지, 마지막에 무엇을 더하는지 확인하세요.",
	)
	oneLess = text(
		"Your answer was exactly one less than the right one on every input tried, unless that is -1. Check where the count starts, and what is taken from it at the end.",
		"정답이 -1인 경우를 빼면, 확인한 모든 입력에서 답이 정답보다 정확히 1 작습니다. 몇부터 세기 시작하는지, 마지막에 무엇을 빼는지 확인하세요.",
	)
	zeroForMinusOne = text(
		"Your program printed 0 wherever the answer is -1, and was right on the other inputs tried. Check what it prints when it finds no answer.",
		"정답이 -1인 입력에서만 틀리고, 그때마다 0을 출력합니다. 답을 찾지 못했을 때 무엇을 출력하는지 확인하세요.",
	)
	firstDoorOnly = text(
		"Your answers are those of a search in which only the first key ever opens its door. Check how a key's bit is set and tested. A masked bit, keys & (1 << i), is 1 only for that key, so it must be compared with 0, not with 1.",
		"첫 번째 열쇠만 문을 열 수 있는 탐색과 답이 같습니다. 열쇠의 비트를 켜는 곳과 검사하는 곳을 확인하세요. keys & (1 << i)는 첫 번째 열쇠일 때만 1이므로, 1이 아니라 0과 비교해야 합니다.",
	)
	firstStartOnly = text(
		"Your answers are those of a search from the first source alone. Put every source in the queue before the search begins.",
		"첫 번째 출발점 하나에서만 시작하는 탐색과 답이 같습니다. 탐색을 시작하기 전에 모든 출발점을 큐에 넣으세요.",
	)
	countedTwice = text(
		"Your sizes are those of a search that counts a cell each time it enters the queue, and lets it enter more than once. Mark a cell as visited when you push it, not when you pop it.",
		"같은 칸이 큐에 여러 번 들어가고 그때마다 세는 탐색과 크기가 같습니다. 방문 처리는 큐에서 꺼낼 때가 아니라 넣을 때 하세요.",
	)
	cornersJoin = text(
		"Your answers are those of a search that also moves diagonally. In this problem only cells that share a side are neighbours.",
		"대각선으로도 이동하는 탐색과 답이 같습니다. 이 문제에서는 변을 맞댄 칸끼리만 이웃입니다.",
	)
	squaresOnly = text(
		"Your program was right on every square board tried, and fails on many that are not square. Somewhere it takes rows for columns: check the bounds, the sizes of arrays and the order of indexes.",
		"정사각형 판에서는 확인한 입력을 모두 맞히지만, 가로와 세로가 다른 판에서는 자주 틀립니다. 어딘가에서 행과 열이 바뀌었습니다. 범위 검사와 배열의 크기, 인덱스의 순서를 확인하세요.",
	)
	oneSideOnly = text(
		"Your program was right on every square board tried, even with only one number in the header, and fails on many that are not square. It uses one size as the side of a square: this problem gives a height and a width.",
		"정사각형 판에서는 첫 줄에 수가 하나만 있어도 확인한 입력을 모두 맞히지만, 가로와 세로가 다른 판에서는 자주 틀립니다. 크기 하나를 정사각형의 한 변으로 쓰고 있습니다. 이 문제는 세로와 가로를 따로 줍니다.",
	)
	offTheBoard = text(
		"Wherever it crashed, the index was just below 0 or just past the board's size. If that line reads a neighbour, do the bounds check before it, against both 0 and the size. If not, check the loop or the value that the index comes from.",
		"오류가 날 때마다 인덱스가 0보다 조금 작거나 판의 크기를 막 넘은 값입니다. 그 줄이 이웃 칸을 읽는 곳이라면, 읽기 전에 0과 크기 양쪽으로 범위 검사를 하세요. 아니라면 그 인덱스를 만든 반복문이나 값을 확인하세요.",
	)
	oneTooShort = text(
		"On every board where it crashed, the index was that of the last row or column, and the array was one too short for it. An array for the indexes 0 to N-1 needs a length of N.",
		"오류가 난 모든 판에서 마지막 행이나 열을 읽으려 했는데 배열이 한 칸 짧습니다. 인덱스 0부터 N-1까지 쓰려면 길이가 N이어야 합니다.",
	)
	tooShort = text(
		"Your program was right on the smaller inputs tried, and here runs off the end of an array. Either the array is too short for the largest input, or an index goes one too far: a length of N ends at N-1.",
		"확인한 작은 입력은 맞히지만, 이 입력에서는 배열의 끝을 넘어갑니다. 배열이 가장 큰 입력을 담기에 짧거나 인덱스가 한 칸 더 나간 것입니다. 길이가 N이면 마지막 인덱스는 N-1입니다.",
	)
	revisits = text(
		"Your program ends where there is less to search, but reaches a limit on an input so small that visiting each place once takes no time. So it comes back to the same places again and again. Each must be marked as visited when it is pushed, not when it is popped, and that same mark must be tested and never taken back.",
		"탐색할 곳이 더 적은 입력에서는 끝나지만, 한 번씩만 방문하면 금방 끝날 작은 입력에서 제한을 넘깁니다. 같은 곳을 거듭 방문하고 있습니다. 방문 처리를 꺼낼 때가 아니라 넣을 때 하는지, 넣기 전에 바로 그 표시를 검사하는지, 표시를 도로 지우지 않는지 확인하세요.",
	)
	slowQueue = text(
		"Your program was quick on a board as large where few cells wait in the queue, and ran out of time on this one, where many do. Look for a dequeue that copies or shifts the whole queue, or for cells that are searched more than once.",
		"큐가 짧게 유지되는 같은 크기의 판은 빨리 풀지만, 큐가 길어지는 이 판에서는 시간 제한을 넘깁니다. 꺼낼 때마다 큐 전체를 복사하거나 앞으로 당기지 않는지, 같은 칸을 여러 번 탐색하지 않는지 확인하세요.",
	)
)

var directions = map[move]problem.Text{
	{rows: -1}: text("up", "위쪽"), {rows: 1}: text("down", "아래쪽"), {cols: -1}: text("left", "왼쪽"), {cols: 1}: text("right", "오른쪽"),
}

// name words a move so that it follows "moves" and comes before "이동".
func (m model) name(of move) problem.Text {
	switch direction, ok := directions[of]; {
	case of.doubles:
		return text("by doubling", "두 배")
	case m.moves[0].rows == 0:
		return fill("by %+d", "%+d", of.cols)
	case ok:
		return direction
	}
	return fill("by (row %+d, column %+d)", "(행 %+d, 열 %+d)", of.rows, of.cols)
}

func (m model) lacking(moves []move) problem.Text {
	var en, ko []string
	for _, each := range moves {
		en, ko = append(en, m.name(each).En), append(ko, m.name(each).Ko)
	}
	return fill(
		"Your answers are those of a search that never moves %s, and some inputs need that. Check the list of moves, and the loop over it.",
		"%s 이동을 하지 않는 탐색과 답이 같습니다. 그 이동이 꼭 필요한 입력이 있습니다. 이동 목록과 그 목록을 도는 반복문을 확인하세요.",
		text(strings.Join(en, " or "), strings.Join(ko, " 이동과 ")))
}

func (m model) mistyped(meant, typed move) problem.Text {
	return fill(
		"Your answers are those of a search that never moves %s, and moves %s in its place. Look for a typo in the list of moves.",
		"%s 이동 대신 %s 이동을 하는 탐색과 답이 같습니다. 이동 목록에 오타가 없는지 확인하세요.",
		m.name(meant), m.name(typed))
}

var headers = map[shape.Header]problem.Text{
	shape.SwappedSides: text(
		" It reads the height and the width in the other order: swap the two where it reads them.",
		" 세로 크기와 가로 크기를 반대 순서로 읽고 있습니다. 읽는 곳에서 둘을 바꾸세요."),
	shape.OneSide: text(
		" It expects one number before the board, the side of a square, and this problem's header is not that.",
		" 판 앞에 정사각형의 한 변을 뜻하는 수 하나가 온다고 보고 있지만, 이 문제의 첫 줄은 그렇지 않습니다."),
	shape.BothSides: text(
		" It expects a height and a width before the board, and this problem's header does not give both.",
		" 판 앞에 세로와 가로 크기가 온다고 보고 있지만, 이 문제는 그 둘을 주지 않습니다."),
	shape.AddedCount: text(
		" It expects the number of test cases first, and this problem's input is a single case without it.",
		" 첫 줄에 테스트 케이스의 개수가 온다고 보고 있지만, 이 문제의 입력은 개수 없이 케이스 하나뿐입니다."),
	shape.DroppedCount: text(
		" It expects a single case, and this problem's input begins with the number of test cases.",
		" 케이스가 하나뿐이라고 보고 있지만, 이 문제의 입력은 테스트 케이스의 개수로 시작합니다."),
}

func (d *diagnosis) expects(style shape.Style) problem.Text {
	separator := text(
		" It expects spaces between the cells. Here a row has none, so it is read as one number: read it as a string, and take its characters.",
		" 칸 사이에 공백이 있다고 보고 있습니다. 이 문제에서는 한 행이 붙어 있어 통째로 수 하나로 읽힙니다. 행을 문자열로 읽어 한 글자씩 꺼내세요.")
	if d.Problem.Shape.Spaced() {
		separator = text(
			" It expects a row's cells to be joined. Here they have spaces between them: read them one by one.",
			" 한 행의 칸이 붙어 있다고 보고 있습니다. 이 문제에서는 칸 사이에 공백이 있으니 하나씩 읽으세요.")
	}
	symbols := text(
		" It takes the symbol of a wall for an open cell, and the other way round.",
		" 벽을 뜻하는 기호와 빈칸을 뜻하는 기호를 서로 반대로 읽고 있습니다.")
	return fill(
		"Your program reads another input format: it was right on every input tried once that was rewritten for it.%s%s%s",
		"프로그램이 다른 형식의 입력을 읽고 있습니다. 형식을 바꿔서 넣어 본 입력은 모두 맞혔습니다.%s%s%s",
		headers[style.Header], hintIf(style.Respaced, separator), hintIf(style.Inverted, symbols))
}

// place words a cell so that it comes before "칸".
func place(s *search, cell [2]int) problem.Text {
	if s.Kind == "line" {
		return fill("%d", "%d번", cell[1])
	}
	return fill("(%d, %d)", "(%d, %d)", cell[0], cell[1])
}

func wrongDistance(s *search, cell [2]int, wrote, base int) problem.Text {
	dist := s.nearest(s.cell([3]int{cell[0], cell[1]}))
	if dist < 0 {
		return fill(
			"The first wrong distance is at cell %s: your program has %d there, but no route leads to that cell.",
			"거리가 처음 틀리는 곳은 %s 칸입니다. 갈 수 없는 칸인데 프로그램이 구한 값은 %d입니다.", place(s, cell), wrote)
	}
	return fill(
		"The first wrong distance is at cell %s: your program has %d there, and with the start as %d it should be %d.",
		"거리가 처음 틀리는 곳은 %s 칸입니다. 프로그램이 구한 값은 %d인데, 출발 칸이 %d일 때 맞는 값은 %d입니다.", place(s, cell), wrote, base, base+dist)
}

func neverReached(s *search, cell, from [2]int) problem.Text {
	return fill(
		"The first cell that your search misses is %s. It is one move from %s, which the search takes, but it is never marked.",
		"탐색이 처음 놓치는 곳은 %s 칸입니다. %s 칸에서 한 번에 갈 수 있지만, 그 칸을 꺼낸 뒤에도 끝내 표시되지 않습니다.", place(s, cell), place(s, from))
}
