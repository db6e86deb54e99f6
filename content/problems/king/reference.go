//go:build ignore

// A plain BFS, which needs no guess.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	rows := make([]string, n)
	for r := range rows {
		fmt.Fscan(in, &rows[r])
	}
	dist := make([]int, n*m)
	var queue []int
	for i := range dist {
		if dist[i] = -1; rows[i/m][i%m] == 'S' {
			dist[i], queue = 0, append(queue, i)
		}
	}
	for head := 0; head < len(queue); head++ {
		i := queue[head]
		for r := max(i/m-1, 0); r <= min(i/m+1, n-1); r++ {
			for c := max(i%m-1, 0); c <= min(i%m+1, m-1); c++ {
				if rows[r][c] != '#' && dist[r*m+c] < 0 {
					dist[r*m+c], queue = dist[i]+1, append(queue, r*m+c)
				}
			}
		}
	}
	for i, d := range dist {
		if rows[i/m][i%m] == 'E' {
			fmt.Println(d)
		}
	}
}
