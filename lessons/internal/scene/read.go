package scene

import "github.com/mazebook/mazebook/lessons/internal/trace"

// Of reads the trace of a run on stdin.
func Of(t trace.Trace, stdin string) Scene {
	boards := boardsOf(stdin)
	j := newJournal(t)
	if boards == nil {
		boards = boardInSource(j)
	}

	scene := Scene{Searches: []Search{}}
	spent := 0
	for _, e := range episodesOf(j, movesOf(j), boards) {
		search, used, ok := e.search(t.Steps, boards)
		if spent += search.Rows * search.Cols; !ok || spent > maxSceneCells {
			continue
		}
		if len(boards) > 1 {
			boards = boards[min(used, len(boards)-1):]
		}
		if n := len(scene.Searches); n > 0 {
			search.From = e.fromStep
			scene.Searches[n-1].To = e.fromStep
		}
		search.To = t.Steps.Len()
		scene.Searches = append(scene.Searches, search)
	}
	scene.Masks = masksOf(t, scene.Searches)
	return scene
}

// maxSceneCells bounds all boards together: a loop can start many searches on a large one.
const maxSceneCells = 8 * maxCells
