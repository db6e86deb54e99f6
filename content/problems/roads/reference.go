//go:build ignore

// Bellman-Ford: goes over the roads until none gives a cheaper way.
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
	from, to, toll := make([]int, m), make([]int, m), make([]int64, m)
	for i := range m {
		fmt.Fscan(in, &from[i], &to[i], &toll[i])
	}
	best := make([]int64, n+1)
	for v := 2; v <= n; v++ {
		best[v] = -1
	}
	for changed := true; changed; {
		changed = false
		for i := range m {
			if sum := best[from[i]] + toll[i]; best[from[i]] >= 0 && (best[to[i]] < 0 || sum < best[to[i]]) {
				best[to[i]], changed = sum, true
			}
		}
	}
	fmt.Println(best[n])
}
