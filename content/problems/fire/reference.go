//go:build ignore

// Plays the minutes one by one, as the statement tells them.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type pos struct{ r, c int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	rows := make([]string, n)
	for r := range rows {
		fmt.Fscan(in, &rows[r])
	}
	var fire, runner []pos
	burning, reached := make([]bool, n*m), make([]bool, n*m)
	for r, row := range rows {
		for c, cell := range row {
			if cell == 'F' {
				fire, burning[r*m+c] = append(fire, pos{r, c}), true
			} else if cell == 'S' {
				runner, reached[r*m+c] = append(runner, pos{r, c}), true
			}
		}
	}
	grow := func(edge []pos, taken []bool) (next []pos) {
		for _, p := range edge {
			for _, q := range [4]pos{{p.r + 1, p.c}, {p.r - 1, p.c}, {p.r, p.c + 1}, {p.r, p.c - 1}} {
				if at := q.r*m + q.c; q.r >= 0 && q.r < n && q.c >= 0 && q.c < m && rows[q.r][q.c] != '#' && !burning[at] && !taken[at] {
					taken[at], next = true, append(next, q)
				}
			}
		}
		return next
	}
	for minute := 1; len(runner) > 0; minute++ {
		fire = grow(fire, burning)
		runner = grow(runner, reached)
		for _, p := range runner {
			if rows[p.r][p.c] == 'E' {
				fmt.Println(minute)
				return
			}
		}
	}
	fmt.Println(-1)
}
