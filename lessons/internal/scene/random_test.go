package scene_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mazebook/mazebook/lessons/internal/scene"
	"github.com/mazebook/mazebook/lessons/run"
)

// A scene may leave things out, but what it shows must be so on any maze.
func TestScenesOfRandomMazesAreTrue(t *testing.T) {
	const sharedMaze, mazesEach = "3 4\n1101\n1111\n0101\n", 10
	runner, random, drawn := newRunner(t), rand.New(rand.NewPCG(1, 1)), 0
	for _, s := range styles(t) {
		// The others search from elsewhere, or need a way to the goal.
		if s.stdin != sharedMaze || !strings.HasPrefix(s.want, "maze 3x4 starts [[0 0]]") || strings.Contains(s.name, "route") {
			continue
		}
		isStack := strings.Contains(s.want, "stack")
		mazes := [][]string{{"110", "001"}} // counted from 1, its two marks would also fit the walls
		for range mazesEach {
			mazes = append(mazes, randomMaze(random))
		}
		for _, maze := range mazes {
			stdin := fmt.Sprintln(len(maze), len(maze[0])) + strings.Join(maze, "\n")
			tr := traceOf(t, runner, run.Request{Source: s.source, Stdin: stdin})
			checkShape(t, tr.Scene, tr.Steps.Len())
			for _, search := range tr.Scene.Searches {
				drawn++
				if untruth := untruthOf(search, maze, isStack); untruth != "" {
					t.Errorf("%s has %s on\n%s\n%s", s.name, untruth, stdin, picture(tr))
				}
			}
		}
	}
	if drawn < 8*mazesEach {
		t.Errorf("only %d searches were drawn", drawn)
	}
}

func randomMaze(random *rand.Rand) []string {
	maze, cols := make([]string, 1+random.IntN(5)), 1+random.IntN(5)
	for r := range maze {
		for c := range cols {
			if isCorner := r+c == 0 || r+c == len(maze)+cols-2; !isCorner && random.IntN(10) < 3 {
				maze[r] += "0"
			} else {
				maze[r] += "1"
			}
		}
	}
	return maze
}

func untruthOf(search scene.Search, maze []string, isStack bool) string {
	if walls := strings.NewReplacer("0", "#", "1", ".").Replace(strings.Join(maze, "/")); strings.Join(search.Cells, "/") != walls {
		return "other walls"
	}
	if search.Frontier == "queue" && isStack || search.Frontier == "stack" && !isStack {
		return "a " + search.Frontier
	}
	distances := distancesIn(maze)
	for _, e := range search.Events {
		place := e.Place()
		if want := distances[[2]int(place[:2])]; e.Op() == scene.Mark && (want == 0 || search.Marks == "distance" && !isStack && e.Value() != want) {
			return fmt.Sprint("the mark ", e.Value(), " at ", place)
		}
	}
	return ""
}

func distancesIn(maze []string) map[[2]int]int {
	distances := map[[2]int]int{{0, 0}: 1}
	for queue := [][2]int{{0, 0}}; len(queue) > 0; queue = queue[1:] {
		for _, d := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			r, c := queue[0][0]+d[0], queue[0][1]+d[1]
			if next := [2]int{r, c}; r >= 0 && c >= 0 && r < len(maze) && c < len(maze[0]) && maze[r][c] == '1' && distances[next] == 0 {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distances
}

// Each of these would also fit a program that counts from 1 and walks on the zeros.
func TestIslandsOffTheCornerStayOnLand(t *testing.T) {
	runner, all := newRunner(t), styles(t)
	s := all[slices.IndexFunc(all, func(s style) bool { return s.name == "sizes-of-islands" })]
	for _, maze := range [][]string{{"000", "010", "000"}, {"00000", "01100", "01000", "00001", "00000"}} {
		tr := traceOf(t, runner, run.Request{Source: s.source, Stdin: fmt.Sprintln(len(maze), len(maze[0])) + strings.Join(maze, "\n")})
		if search := tr.Scene.Searches[0]; search.Offset != 0 || search.Cells[1][1] != '.' {
			t.Errorf("got\n%s", picture(tr))
		}
	}
}
