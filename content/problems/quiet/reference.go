//go:build ignore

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
	// Two sweeps, each taking from the neighbours that it has passed, give every distance.
	far := make([][]int, n+2)
	for r := range far {
		far[r] = make([]int, m+2)
		for c := range far[r] {
			if r == 0 || r > n || c == 0 || c > m || rows[r-1][c-1] != 'B' {
				far[r][c] = n + m
			}
		}
	}
	for r := 1; r <= n; r++ {
		for c := 1; c <= m; c++ {
			far[r][c] = min(far[r][c], 1+min(far[r][c-1], far[r-1][c-1], far[r-1][c], far[r-1][c+1]))
		}
	}
	best := 0
	for r := n; r >= 1; r-- {
		for c := m; c >= 1; c-- {
			far[r][c] = min(far[r][c], 1+min(far[r][c+1], far[r+1][c+1], far[r+1][c], far[r+1][c-1]))
			best = max(best, far[r][c])
		}
	}
	fmt.Println(best)
}
