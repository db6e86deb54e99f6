package main

import (
	"bufio"
	"fmt"
	"os"
)

type cell struct{ r, c int }

var jumps = []cell{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

func moves(size int, start, goal cell) int {
	dist := make([][]int, size)
	for r := range dist {
		dist[r] = make([]int, size)
	}
	dist[start.r][start.c] = 1
	queue := []cell{start}
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		for _, d := range jumps {
			r, c := p.r+d.r, p.c+d.c
			if r < 0 || r >= size || c < 0 || c >= size || dist[r][c] > 0 {
				continue
			}
			dist[r][c] = dist[p.r][p.c] + 1
			queue = append(queue, cell{r, c})
		}
	}
	return dist[goal.r][goal.c] - 1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var cases int
	fmt.Fscan(in, &cases)
	for i := 0; i < cases; i++ {
		var size int
		var start, goal cell
		fmt.Fscan(in, &size, &start.r, &start.c, &goal.r, &goal.c)
		fmt.Println(moves(size, start, goal))
	}
}
