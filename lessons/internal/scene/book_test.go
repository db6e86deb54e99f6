package scene_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/content"
	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/internal/scene"
	"github.com/mazebook/mazebook/lessons/run"
)

// The number that a picture shows on the goal is the one that the program prints.
func TestTheBooksSolutions(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	book, err := lessons.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	runner, checked := newRunner(t), map[string]int{}
	for _, page := range book.Lessons["en"] {
		for _, cell := range page.Cells {
			problem := strings.TrimPrefix(cell.ID, "solution-")
			if !slices.Contains([]string{"maze", "maze7", "knight", "keys"}, problem) || problem == cell.ID {
				continue
			}
			for _, sample := range book.Pairs[problem] {
				if strings.Contains(sample.Name, "largest") || len(sample.Stdin) > 500 {
					continue
				}
				checked[problem]++
				t.Run(problem+"/"+sample.Name, func(t *testing.T) {
					req := cell.Request(sample.Stdin)
					req.Trace = true
					res, err := runner.Run(t.Context(), req)
					if err != nil || res.Status != run.OK {
						t.Fatal(err, res.Status)
					}
					checkTiles(t, res.Trace.Scene, res.Trace.Steps.Len())
					var shown []string
					for _, s := range res.Trace.Scene.Searches {
						if s.Kind != problem || s.Marks != "distance" || s.Frontier != "queue" {
							t.Errorf("read as %s, %s, %s", s.Kind, s.Marks, s.Frontier)
						}
						shown = append(shown, strconv.Itoa(atGoal(s)))
					}
					if printed := strings.Fields(res.Stdout); !slices.Equal(shown, printed) {
						t.Errorf("the goals show %v and the program printed %v", shown, printed)
					}
				})
			}
		}
	}
	if len(checked) != 4 {
		t.Errorf("only these solutions were found: %v", checked)
	}
}

func atGoal(s scene.Search) int {
	for _, e := range s.Events {
		if p := e.Place(); e.Op() == scene.Mark && slices.Contains(s.Goals, [2]int(p[:2])) {
			return e.Value()
		}
	}
	return -1
}
