package main

import "slices"

// region is a run of pieces that is a loop, or the whole function. A jump to its
// first piece from within is a branch to the loop, and a jump forward is a branch
// out of a block that ends there. Only to enter a loop in its middle is the
// counter set, and the loop's own table then passes it on. The counter is 0 at
// every other way into such a loop.
type region struct {
	first, last int
	outer       *region
	stops       []int // pieces and inner loops, by their first piece, before which a block ends
	entries     []int // pieces that are reached from outside, but for the first
}

type writer struct {
	function
	whole     *region
	innermost []*region // for each piece
	labels    []label   // of the open blocks and loops, outermost first
	out       []byte
}

type label struct {
	piece  int
	isLoop bool
}

// restructure returns the function's body with its jumps made direct. Engines
// can then see its loops, and keep values in registers.
func (f function) restructure() []byte {
	w := writer{function: f, out: slices.Clone(f.preface)}
	w.findLoops()
	for i, p := range f.pieces {
		if p.resumed && i > 0 {
			w.route(-1, i)
		}
		for _, s := range p.steps {
			if s.jumps && s.target > i {
				w.route(i, s.target)
			}
		}
	}
	w.writeRegion(w.whole)
	return append(w.out, unreachable, end)
}

// findLoops spans each backward jump with a loop, lengthened to hold any loop that begins within it.
func (w *writer) findLoops() {
	lastOf := map[int]int{}
	for i, p := range w.pieces {
		for _, s := range p.steps {
			if s.jumps && s.target <= i {
				lastOf[s.target] = i
			}
		}
	}
	w.whole = &region{last: len(w.pieces) - 1}
	r := w.whole
	for i := range w.pieces {
		for r.last < i {
			r = r.outer
		}
		if last, ok := lastOf[i]; ok {
			for j := i; j <= last; j++ {
				last = max(last, lastOf[j])
			}
			r = &region{first: i, last: last, outer: r}
		}
		w.innermost = append(w.innermost, r)
	}
}

// route notes the way forward from a piece, or from -1 for the function's entry, to another.
func (w *writer) route(from, to int) {
	stop, r := to, w.innermost[to]
	for ; r != nil && from < r.first; stop, r = r.first, r.outer {
		if to > r.first {
			r.entries, r.stops = append(r.entries, to), append(r.stops, stop)
		}
	}
	if r != nil {
		r.stops = append(r.stops, stop)
	}
}

// stopFor returns the piece of a region at which the way to another piece of it begins.
func (w *writer) stopFor(r *region, piece int) int {
	for inner := w.innermost[piece]; inner != r; inner = inner.outer {
		piece = inner.first
	}
	return piece
}

// hasTable says whether a piece begins a loop that can be entered in its middle.
func (w *writer) hasTable(piece int) bool {
	r := w.innermost[piece]
	return r != w.whole && r.first == piece && len(r.entries) > 0
}

func (w *writer) open(op byte, l label) {
	w.out, w.labels = append(w.out, op, noResult), append(w.labels, l)
}

func (w *writer) close() { w.out, w.labels = append(w.out, end), w.labels[:len(w.labels)-1] }

func (w *writer) depthOf(l label) int {
	for i := len(w.labels) - 1; ; i-- {
		if w.labels[i] == l {
			return len(w.labels) - 1 - i
		}
	}
}

func (w *writer) setCounter(value int) { w.out = append(appendConstant(w.out, value), localSet, 0) }

func (w *writer) writeRegion(r *region) {
	if len(r.entries) > 0 {
		r.stops = append(r.stops, r.first)
	}
	slices.Sort(r.stops)
	r.stops = slices.Compact(r.stops)
	for _, stop := range slices.Backward(r.stops) {
		w.open(block, label{piece: stop})
	}
	if len(r.entries) > 0 {
		w.writeTable(r)
	}
	for i := r.first; i <= r.last; i++ {
		if len(r.stops) > 0 && r.stops[0] == i {
			r.stops = r.stops[1:]
			w.close()
		}
		if inner := w.innermost[i]; inner != r {
			w.open(loop, label{i, true})
			w.writeRegion(inner)
			w.close()
			i = inner.last
		} else {
			w.writePiece(i)
		}
		if i < r.last && w.hasTable(i+1) {
			w.setCounter(0)
		}
	}
}

// writeTable passes a counter other than 0 on towards its piece.
func (w *writer) writeTable(r *region) {
	slices.Sort(r.entries)
	lowest, _ := slices.BinarySearch(w.pieceAt, r.first)
	beyond, _ := slices.BinarySearch(w.pieceAt, r.entries[len(r.entries)-1])
	if r != w.whole {
		w.out = append(w.out, localGet, 0, i32Eqz, brIf, 0)
	}
	if w.out = append(w.out, localGet, 0); lowest > 0 {
		w.out = append(appendConstant(w.out, lowest), i32Sub)
	}
	w.out = appendNumber(append(w.out, brTable), beyond-lowest)
	// Values that never come repeat their neighbour's label, which compresses best.
	stop := r.first
	for _, piece := range w.pieceAt[lowest : beyond+1] {
		if _, entered := slices.BinarySearch(r.entries, piece); entered {
			stop = w.stopFor(r, piece)
		}
		w.out = appendNumber(w.out, w.depthOf(label{piece: stop}))
	}
}

func (w *writer) writePiece(i int) {
	for _, s := range w.pieces[i].steps {
		switch {
		case s.unwinds && s.depth > 0:
			// Only morestack and sigpanic are called from within an if, and both always unwind.
			// Saying so spares the engine from saving its registers for them.
			w.out = append(w.out, ret)
		case s.unwinds:
			// Longer than a branch, but the same everywhere.
			w.out = append(w.out, ifThen, noResult, i32Const, 1, ret, end)
		case s.jumps:
			w.writeJump(i, s)
		default:
			w.out = append(w.out, s.instruction...)
		}
	}
}

func (w *writer) writeJump(from int, s step) {
	to := label{s.target, s.target <= from}
	if !to.isLoop {
		shared := w.innermost[s.target]
		for from < shared.first {
			shared = shared.outer
		}
		to.piece = w.stopFor(shared, s.target)
	}
	if to.piece != s.target {
		w.setCounter(slices.Index(w.pieceAt, s.target))
	} else if w.hasTable(s.target) {
		w.setCounter(0)
	}
	w.out = appendNumber(append(w.out, s.op()), s.depth+w.depthOf(to))
}
