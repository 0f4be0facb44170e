package line

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// strip is a line column by column: the rows of its baseline, and of the
// separating seams above and below it.
type strip struct {
	track
	first             int // the sheet's column of index 0
	base, top, bottom []int
	start, end        int // the indices between which its writing lies
}

// side is where a seam may run, in heights of the line from its baseline.
type side struct {
	direction int     // of y
	usual     float32 // where it runs if nothing is in the way
	farthest  float32
	share     float32 // this side's part of the room between two close baselines
}

var (
	upperSide = side{direction: -1, usual: 0.95, farthest: 1.5, share: 0.65}
	lowerSide = side{direction: 1, usual: 0.55, farthest: 1, share: 0.35}
)

// outline carves each track's polygon through the least energy, and cuts it into words.
// frame says where the sheet's image lies on the page.
func (s sheet) outline(tracks []track, energy *raster.Plane, frame stage.Frame) stage.Lines {
	onPage := func(points []stage.Point) []stage.Point {
		for i, p := range points {
			points[i] = frame.ToPage(s.toImage(p))
		}
		return points
	}
	var strips []strip
	for _, t := range tracks {
		// The strip overhangs the track, in case the ink does.
		st := strip{track: t, first: max(0, int(t.left()-0.6*t.height))}
		for x := st.first; x < min(s.W, int(t.right()+0.6*t.height)+1); x++ {
			st.base = append(st.base, min(max(int(t.at(float32(x)+0.5)), 0), s.H-1))
		}
		if len(st.base) > 0 {
			strips = append(strips, st)
		}
	}
	c := carver{energy: energy}
	pieces := make([][]span, len(strips))
	for i := range strips {
		st := &strips[i]
		st.top, st.bottom = c.seam(st, upperSide, room(strips, i, upperSide)), c.seam(st, lowerSide, room(strips, i, lowerSide))
		pieces[i] = st.trim(s.inkSpans(st))
	}
	lines, gap := stage.Lines{}, wordGap(strips, pieces)
	for i := range strips {
		st := &strips[i]
		if st.showsThrough(pieces[i]) {
			continue
		}
		baseline := st.between(float32(st.first+st.start)+0.5, float32(st.first+st.end)-0.5).simplified(max(0.6, st.height/24))
		l := stage.Line{Baseline: onPage(baseline), Polygon: onPage(st.polygon(st.start, st.end, 0, s.H))}
		for _, word := range words(pieces[i], st.height, gap) {
			l.Words = append(l.Words, onPage(s.wordPolygon(st, word)))
		}
		lines = append(lines, l)
	}
	return lines
}

// room returns, for each column of strip i, the distance to the next baseline on one side.
func room(strips []strip, i int, towards side) []int {
	st := &strips[i]
	open := int(st.height*(upperSide.farthest+lowerSide.farthest)) + 1
	same := int(st.height / 3) // a baseline as near as this is not another line's
	distances := slices.Repeat([]int{open}, len(st.base))
	for j := range strips {
		other := &strips[j]
		from, to := max(st.first, other.first, int(other.left())), min(st.first+len(st.base), other.first+len(other.base), int(other.right()))
		if from >= to || abs(st.at(float32(from))-other.at(float32(from))) > 2*float32(open) {
			continue
		}
		ours, theirs, nearest := st.base[from-st.first:to-st.first], other.base[from-other.first:], distances[from-st.first:]
		for x, y := range ours {
			if d := towards.direction * (theirs[x] - y); d > same && d < nearest[x] {
				nearest[x] = d
			}
		}
	}
	return distances
}

// carver finds seams by dynamic programming (Avidan and Shamir, 2007), each kept
// between its line and the next as Arvanitopoulos and Süsstrunk (2014) do.
type carver struct {
	energy *raster.Plane
	costs  []float32
}

// seam returns the row of the cheapest path in each column of the strip.
func (c *carver) seam(st *strip, towards side, room []int) []int {
	const (
		pull    = 0.12 // towards the usual place, for each height away from it
		turn    = 0.02 // for a step up or down, which keeps the polygon simple
		barrier = 1000
	)
	// Each column has a cost for each distance from the baseline, between two guards.
	nearest := max(1, int(st.height*towards.share/3))
	depth := max(1, int(st.height*towards.farthest)-nearest)
	stride, w, h := depth+2, c.energy.W, c.energy.H
	c.costs = slices.Grow(c.costs[:0], stride*(len(st.base)+1))[:stride*(len(st.base)+1)]
	clear(c.costs[:stride])
	slope := pull / st.height
	for i, base := range st.base {
		before, now := c.costs[i*stride:][:stride], c.costs[(i+1)*stride:][:stride]
		now[0], now[depth+1] = math.MaxFloat32, math.MaxFloat32
		away := float32(nearest) - min(towards.usual*st.height, towards.share*float32(room[i]))
		allowed := int(float32(room[i])*(2+towards.share)/3) - nearest
		y := base + towards.direction*nearest
		for d := range depth {
			cost := before[d+1]
			if step := before[d] + turn; step < cost {
				cost = step
			}
			if step := before[d+2] + turn; step < cost {
				cost = step
			}
			if d > allowed {
				cost += barrier
			} else if uint(y) < uint(h) {
				cost += c.energy.Pix[y*w+st.first+i]
			}
			now[d+1] = cost + slope*abs(away)
			y, away = y+towards.direction, away+1
		}
	}
	rows := make([]int, len(st.base))
	last := c.costs[len(rows)*stride:]
	d := max(1, slices.Index(last, slices.Min(last)))
	for i := len(rows) - 1; i >= 0; i-- {
		rows[i] = min(max(st.base[i]+towards.direction*(nearest+d-1), 0), h-1)
		before := c.costs[i*stride:]
		if up, down := before[d-1]+turn, before[d+1]+turn; up < before[d] && up <= down {
			d--
		} else if down < before[d] {
			d++
		}
	}
	return rows
}

// polygon returns the outline of the columns from start to end, within the rows
// from top to bottom: along the upper seam, and back along the lower.
func (st *strip) polygon(start, end, top, bottom int) []stage.Point {
	edge := func(rows []int) curve {
		c := make(curve, end-start)
		for i := range c {
			c[i] = stage.Point{X: float32(st.first+start+i) + 0.5, Y: float32(min(max(rows[start+i], top), bottom)) + 0.5}
		}
		c = c.simplified(max(0.7, st.height/32))
		if len(c) == 1 {
			c = append(c, c[0])
		}
		c[0].X, c[len(c)-1].X = c.left()-1, c.right()+1
		return c
	}
	lower := edge(st.bottom)
	slices.Reverse(lower)
	return append(edge(st.top), lower...)
}
