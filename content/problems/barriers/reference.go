//go:build ignore

// Sets of cells are bits here, with a spare column so that no shift wraps round.
package main

import (
	"fmt"
	"math/bits"
	"os"
)

func main() {
	var n, m, k int
	fmt.Scan(&n, &m, &k)
	var empty, water uint64
	for i := range n * m {
		var cell int
		fmt.Scan(&cell)
		if bit := uint64(1) << (i/m*(m+1) + i%m); cell == 0 {
			empty |= bit
		} else if cell == 2 {
			water |= bit
		}
	}
	if bits.OnesCount64(empty) < k {
		os.Exit(1)
	}
	var most func(open, allowed uint64, left int) int
	most = func(open, allowed uint64, left int) (best int) {
		if left == 0 {
			for wet := water; ; {
				next := wet | (wet<<1|wet>>1|wet<<(m+1)|wet>>(m+1))&open
				if next == wet {
					return bits.OnesCount64(open &^ wet)
				}
				wet = next
			}
		}
		for allowed != 0 {
			bit := allowed & -allowed
			allowed &^= bit
			best = max(best, most(open&^bit, allowed, left-1))
		}
		return best
	}
	fmt.Println(most(empty, empty, k))
}
