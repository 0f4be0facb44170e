package word

// tree is a prefix tree of spellings without their spaces. Node 0 is the root.
type tree []node

type node struct {
	letter         class
	child, sibling int32   // the first child and the next sibling, or 0
	entries        []int32 // the spellings that end here
}

// add files an entry under its letters.
func (t *tree) add(letters string, entry int) {
	if len(*t) == 0 {
		*t = tree{{}}
	}
	nodes, at := *t, int32(0)
	for _, c := range classesOf(letters) {
		if c == space {
			continue
		}
		child := nodes[at].child
		for child != 0 && nodes[child].letter != c {
			child = nodes[child].sibling
		}
		if child == 0 {
			child = int32(len(nodes))
			nodes = append(nodes, node{letter: c, sibling: nodes[at].child})
			nodes[at].child = child
		}
		at = child
	}
	nodes[at].entries = append(nodes[at].entries, int32(entry))
	*t = nodes
}

func (t tree) children(at int32, visit func(class, int32)) {
	for child := t[at].child; child != 0; child = t[child].sibling {
		visit(t[child].letter, child)
	}
}

func (t tree) language() language[int32] {
	return language[int32]{next: t.children, complete: func(at int32) bool { return t[at].entries != nil }, beam: 64}
}
