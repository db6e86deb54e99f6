//go:build ignore

package main

import "fmt"

func main() {
	var top, at, goal, up, down int
	fmt.Scan(&top, &at, &goal, &up, &down)
	presses := make([]int, top+1)
	presses[at] = 1
	for queue := []int{at}; len(queue) > 0; queue = queue[1:] {
		for _, to := range [2]int{queue[0] + up, queue[0] - down} {
			if to >= 1 && to <= top && presses[to] == 0 {
				presses[to], queue = presses[queue[0]]+1, append(queue, to)
			}
		}
	}
	fmt.Println(presses[goal] - 1)
}
