//go:build ignore

// Goes over the cells until none has a cheaper way in.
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
	snow, best := make([]int, n*m), make([]int, n*m)
	for i := range snow {
		fmt.Fscan(in, &snow[i])
		best[i] = 10 * n * m
	}
	best[0] = snow[0]
	for changed := true; changed; {
		changed = false
		for i := range best {
			for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if r, c := i/m+d[0], i%m+d[1]; r >= 0 && r < n && c >= 0 && c < m && best[r*m+c]+snow[i] < best[i] {
					best[i], changed = best[r*m+c]+snow[i], true
				}
			}
		}
	}
	fmt.Println(best[n*m-1])
}
