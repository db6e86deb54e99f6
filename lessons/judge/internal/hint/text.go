package hint

// A Hint is advice in both languages. The zero Hint is none.
type Hint struct{ en, ko string }

// In returns the hint in a language, "ko" or by default English.
func (h Hint) In(lang string) string {
	if lang == "ko" {
		return h.ko
	}
	return h.en
}

// Each hint first says what was seen, which is certain, and then where to look.
var (
	movesForCells = Hint{
		"Your answer was one less than the right one on every route tried. This problem counts cells, both ends included, not moves: the start counts as 1.",
		"확인한 모든 경로에서 답이 정답보다 1 작습니다. 이 문제는 이동 횟수가 아니라 양 끝을 포함한 칸 수를 셉니다. 출발 칸을 1로 세어 보세요.",
	}
	cellsForMoves = Hint{
		"Your answer was one more than the right one on every route tried. This problem counts moves, not the places visited: the start counts as 0.",
		"확인한 모든 경로에서 답이 정답보다 1 큽니다. 이 문제는 지나간 칸 수가 아니라 이동 횟수를 셉니다. 출발 위치를 0으로 세어 보세요.",
	}
	oneDayMore = Hint{
		"Your answer was one more than the right one on every grid that fills. The sources are full on day 0, not day 1.",
		"끝까지 퍼지는 모든 입력에서 답이 정답보다 1 큽니다. 처음부터 차 있는 칸은 1일이 아니라 0일로 세어야 합니다.",
	}
	zeroForMinusOne = Hint{
		"Your program printed 0 wherever the answer is -1, and was right on the other inputs tried. Tell a cell that was never reached from one at distance 0.",
		"정답이 -1인 입력에서만 틀리고, 그때마다 0을 출력합니다. 한 번도 도달하지 못한 칸과 거리가 0인 칸을 구별하세요.",
	}
	longerRoute = Hint{
		"Your answer is the length of a real route, but not of the shortest. Check that every move is tried, and that cells are taken in order of distance: a queue does that, and a stack or recursion does not.",
		"출력한 값은 실제로 있는 경로의 길이지만 최단 거리는 아닙니다. 빠뜨린 이동은 없는지, 가까운 칸부터 꺼내는지 확인하세요. 큐는 가까운 칸부터 꺼내지만 스택과 재귀는 그렇지 않습니다.",
	}
	secondCase = Hint{
		"Each of these two cases is answered right alone, but the second is wrong when it follows the first. Look for what one case leaves behind for the next, such as a visited array or a queue.",
		"두 테스트 케이스를 따로 넣으면 모두 맞지만, 이어서 넣으면 두 번째가 틀립니다. 방문 배열이나 큐처럼 앞 케이스에서 쓰던 것이 남아 있지 않은지 확인하세요.",
	}
	revisit = Hint{
		"Your program was wrong only where a cell must be visited again with a new key. The same cell with other keys is another state: mark (row, column, keys) as visited, not the cell alone.",
		"새 열쇠를 들고 같은 칸을 다시 지나야 하는 입력에서만 틀립니다. 같은 칸이라도 가진 열쇠가 다르면 다른 상태입니다. 칸이 아니라 (행, 열, 열쇠)에 방문 처리를 하세요.",
	}
)
