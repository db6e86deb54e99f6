package scene

import "github.com/mazebook/mazebook/lessons/run/internal/trace"

// Of reads the trace of a run on stdin.
func Of(t trace.Trace, stdin string) Scene {
	boards := boardsOf(stdin)
	notes := notesOf(t)
	moves := movesOf(t, notes)

	scene := Scene{Searches: []Search{}}
	spent := 0
	for _, e := range episodesOf(t, notes, moves, boards) {
		search, used, ok := e.search(boards)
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
		search.To = len(t.Steps)
		scene.Searches = append(scene.Searches, search)
	}
	scene.Masks = masksOf(t, scene.Searches)
	return scene
}

// maxSceneCells bounds all boards together: a loop can start many searches on a large one.
const maxSceneCells = 8 * maxCells

// A moment places a write in the run.
type moment struct {
	at   int32 // how many writes came before
	step int32
}

// A note is a write to an object that is not a scalar.
type note struct {
	moment
	*trace.Write
}

// notesOf sorts the writes by object id.
func notesOf(t trace.Trace) [][]note {
	wanted := make([]bool, len(t.Objects)+1)
	for _, object := range t.Objects {
		wanted[object.ID] = object.Kind != trace.Scalar
	}
	notes := make([][]note, len(wanted))
	var at int32
	for step := range t.Steps {
		writes := t.Steps[step].Writes
		for i := range writes {
			if w := &writes[i]; wanted[w.Object] {
				notes[w.Object] = append(notes[w.Object], note{moment{at, int32(step)}, w})
			}
			at++
		}
	}
	return notes
}
