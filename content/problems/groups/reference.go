//go:build ignore

// Union-find, so that the answer does not rest on a search.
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
	leader := make([]int, n+1)
	find := func(v int) int {
		for leader[v] != 0 {
			v = leader[v]
		}
		return v
	}
	groups := n
	for range m {
		var a, b int
		fmt.Fscan(in, &a, &b)
		if a, b = find(a), find(b); a != b {
			leader[max(a, b)] = min(a, b)
			groups--
		}
	}
	fmt.Println(groups)
}
