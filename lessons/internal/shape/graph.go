package shape

// brokenProperty names the first of simple, connected and acyclic that the rule
// asks for and the edges lack, and the edge that shows it, if one does.
func (p *part) brokenProperty(nodes int) (property string, edge int) {
	if p.simple {
		seen := map[[2]int]bool{}
		for i, e := range p.edges {
			if e[0] == e[1] || seen[p.ends(e)] {
				return "simple", i
			}
			seen[p.ends(e)] = true
		}
	}
	if p.connected && nodes > len(p.edges)+1 {
		return "connected", 0
	}
	if p.connected || p.acyclic && !p.directed {
		groups, joins := forest{}, 0
		for i, e := range p.edges {
			if groups.join(e[0], e[1]) {
				joins++
			} else if p.acyclic && !p.directed {
				return "acyclic", i
			}
		}
		if p.connected && joins < nodes-1 {
			return "connected", 0
		}
	}
	if p.acyclic && p.directed && hasCycle(p.edges) {
		return "acyclic", 0
	}
	return "", 0
}

// ends is the same for two edges that repeat each other.
func (r *rule) ends(e [3]int) [2]int {
	if r.directed {
		return [2]int{e[0], e[1]}
	}
	return [2]int{min(e[0], e[1]), max(e[0], e[1])}
}

// A forest is a union-find: it has the parent of each node that is not a root.
type forest map[int]int

func (f forest) root(node int) int {
	for {
		parent, ok := f[node]
		if !ok {
			return node
		}
		if above, ok := f[parent]; ok {
			f[node], parent = above, above
		}
		node = parent
	}
}

// join reports whether the nodes were apart.
func (f forest) join(a, b int) bool {
	if a, b = f.root(a), f.root(b); a != b {
		f[a] = b
	}
	return a != b
}

// hasCycle removes nodes that no edge enters for as long as there are any.
func hasCycle(edges [][3]int) bool {
	out, entering := map[int][]int{}, map[int]int{}
	for _, e := range edges {
		out[e[0]] = append(out[e[0]], e[1])
		entering[e[1]]++
	}
	var free []int
	for node := range out {
		if entering[node] == 0 {
			free = append(free, node)
		}
	}
	left := len(edges)
	for i := 0; i < len(free); i++ {
		for _, to := range out[free[i]] {
			left--
			if entering[to]--; entering[to] == 0 {
				free = append(free, to)
			}
		}
	}
	return left > 0
}
