package main

import (
	"bufio"
	"fmt"
	"os"
)

type cell struct{ r, c int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	maze, dist := make([]string, n), make([][]int, n)
	for r := range maze {
		fmt.Fscan(in, &maze[r])
		dist[r] = make([]int, m)
	}
	dist[0][0] = 1
	queue := []cell{{0, 0}}
	for len(queue) > 0 {
		p := queue[0]
		queue = queue[1:]
		for _, d := range []cell{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			r, c := p.r+d.r, p.c+d.c
			if r < 0 || r >= n || c < 0 || c >= m || maze[r][c] != '1' || dist[r][c] > 0 {
				continue
			}
			dist[r][c] = dist[p.r][p.c] + 1
			queue = append(queue, cell{r, c})
		}
	}
	fmt.Println(dist[n-1][m-1])
}
