package line

import (
	"slices"

	"github.com/ductus-project/ductus/core/raster"
)

// carver finds seams by dynamic programming (Avidan and Shamir, 2007), each kept
// between its line and the next as Arvanitopoulos and Süsstrunk (2014) do.
type carver struct {
	energy sheet
	costs  []int32
}

// Costs are whole numbers, whose least can be taken without a branch. No sum of
// them along the longest sheet overflows.
const (
	inkCost  = 1 << 12
	pullCost = inkCost * 12 / 100 // towards the usual place, for each height away from it
	turnCost = inkCost * 2 / 100  // for a step up or down, which keeps the polygon simple
	barrier  = 16 * inkCost       // for coming too near the next line
	blocked  = 1 << 30
)

// seam returns the row of the cheapest path in each column of the strip.
func (c *carver) seam(st *strip, towards side, room []int) []int {
	// Each column has a cost for each distance from the baseline, between two guards.
	nearest := max(1, int(st.height*towards.share/3))
	depth := max(1, int(st.height*towards.farthest)-nearest)
	stride, w, h := depth+2, c.energy.W, c.energy.H
	c.costs = slices.Grow(c.costs[:0], stride*(len(st.base)+1))[:stride*(len(st.base)+1)]
	clear(c.costs[:stride])
	pix, step := c.energy.Pix, towards.direction*w
	perLevel, pull := int(c.energy.gain*inkCost+0.5), int(pullCost/st.height)+1
	for i, base := range st.base {
		before, now := c.costs[i*stride:][:stride], c.costs[(i+1)*stride:][:stride]
		now[0], now[depth+1] = blocked, blocked
		away := int(float32(pull) * (float32(nearest) - min(towards.usual*st.height, towards.share*float32(room[i]))))
		allowed := int(float32(room[i])*(2+towards.share)/3) - nearest
		at := (base+towards.direction*nearest)*w + st.first + i
		nearer, level, onward := int(before[0]), int(before[1]), before[2:]
		now = now[1:][:len(onward)]
		for d, farther := range onward {
			cost := min(level, min(nearer, int(farther))+turnCost) + max(away, -away)
			if d > allowed {
				cost += barrier
			} else if uint(at) < uint(len(pix)) {
				cost += perLevel * int(raster.Paper-pix[at])
			}
			now[d], nearer, level = int32(cost), level, int(farther)
			at, away = at+step, away+pull
		}
	}
	rows := make([]int, len(st.base))
	last := c.costs[len(rows)*stride:]
	d := max(1, slices.Index(last, slices.Min(last)))
	for i := len(rows) - 1; i >= 0; i-- {
		rows[i] = min(max(st.base[i]+towards.direction*(nearest+d-1), 0), h-1)
		before := c.costs[i*stride:]
		if up, down := before[d-1]+turnCost, before[d+1]+turnCost; up < before[d] && up <= down {
			d--
		} else if down < before[d] {
			d++
		}
	}
	return rows
}
