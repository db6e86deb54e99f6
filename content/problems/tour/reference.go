//go:build ignore

// Tries every order of the targets.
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
	spots := []int{0}
	for i := range n * m {
		if cell := rows[i/m][i%m]; cell == 'S' {
			spots[0] = i
		} else if cell == 'T' {
			spots = append(spots, i)
		}
	}
	// moves[a][cell] is one more than the distance from spot a, or 0 if there is no way.
	moves := make([][]int, len(spots))
	for a, spot := range spots {
		moves[a] = make([]int, n*m)
		moves[a][spot] = 1
		for queue := []int{spot}; len(queue) > 0; queue = queue[1:] {
			for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if r, c := queue[0]/m+d[0], queue[0]%m+d[1]; r >= 0 && r < n && c >= 0 && c < m && rows[r][c] != '#' && moves[a][r*m+c] == 0 {
					moves[a][r*m+c], queue = moves[a][queue[0]]+1, append(queue, r*m+c)
				}
			}
		}
		if moves[0][spot] == 0 {
			fmt.Println(-1)
			return
		}
	}
	var rest func(at, done int) int
	rest = func(at, done int) (best int) {
		for b, spot := range spots {
			if done&(1<<b) != 0 {
				continue
			}
			if total := moves[at][spot] - 1 + rest(b, done|1<<b); best == 0 || total < best {
				best = total
			}
		}
		return best
	}
	fmt.Println(rest(0, 1))
}
