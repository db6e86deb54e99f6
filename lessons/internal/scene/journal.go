package scene

import (
	"slices"

	"github.com/mazebook/mazebook/lessons/internal/trace"
)

// A moment places a write in the run.
type moment struct {
	at   int32 // how many writes came before
	step int32
}

// A note is a write and its moment.
type note struct {
	moment
	*trace.Write
}

// A journal is a trace with its writes sorted by object. Most writes are to
// scalars and small arrays, so lists are sorted only if they are asked for.
type journal struct {
	trace.Trace
	notes    [][]note // by object id
	hasLists bool
}

func newJournal(t trace.Trace) *journal {
	j := &journal{Trace: t, notes: make([][]note, len(t.Objects)+1)}
	j.sort(trace.Grid, trace.Map, trace.Queue, trace.Stack)
	for _, object := range t.Objects {
		if object.Kind == trace.Map {
			j.notes[object.ID] = asArray(object, j.notes[object.ID])
		}
	}
	return j
}

func (j *journal) notesOn(object trace.Object) []note {
	if object.Kind == trace.List && !j.hasLists {
		j.hasLists = true
		j.sort(trace.List)
	}
	return j.notes[object.ID]
}

func (j *journal) sort(kinds ...trace.Kind) {
	wanted := make([]bool, len(j.notes))
	for _, object := range j.Objects {
		wanted[object.ID] = slices.Contains(kinds, object.Kind)
	}
	trace.Select(j.Steps, wanted, func(step, before int, w *trace.Write) {
		j.notes[w.Object] = append(doubled(j.notes[w.Object]), note{moment{int32(before), int32(step)}, w})
	})
}

// doubled makes room for an append, with less copying than append's own growth.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s)+1)
}
