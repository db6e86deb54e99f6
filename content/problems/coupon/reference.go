//go:build ignore

// Bellman-Ford from both ends, and then each flight in turn is the free one.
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
	from, to, fare := make([]int, m), make([]int, m), make([]int, m)
	for i := range m {
		fmt.Fscan(in, &from[i], &to[i], &fare[i])
	}
	const far = 1 << 28
	cheapest := func(start int, from, to []int) []int {
		best := make([]int, n+1)
		for v := range best {
			best[v] = far
		}
		best[start] = 0
		for changed := true; changed; {
			changed = false
			for i := range m {
				if sum := best[from[i]] + fare[i]; sum < best[to[i]] {
					best[to[i]], changed = sum, true
				}
			}
		}
		return best
	}
	out, back, answer := cheapest(1, from, to), cheapest(n, to, from), far
	for i := range m {
		answer = min(answer, out[from[i]]+back[to[i]])
	}
	if answer == far {
		answer = -1
	}
	fmt.Println(answer)
}
