package raster

import "github.com/ductus-project/ductus/core/kernel"

// RowFilter returns a function that writes one row of Filter's result. Row y reads p down to
// row y + len(down)/2, so a chain of filters can follow each other while their rows are in the cache.
func (p *Plane) RowFilter(across, down []float32) func(dst []float32, y int) {
	return rowFilter(p.Pix, p.W, p.H, across, down, kernel.WeightedSum)
}

// rowFilter filters down the columns into one padded row, then along that row.
func rowFilter[P, W any](pix []P, w, h int, across, down []W, filter func(dst, src []P, step int, weights []W)) func(dst []P, y int) {
	side, reach := len(across)/2, len(down)/2
	row, edge := make([]P, w+2*side), make([]P, w*len(down))
	return func(dst []P, y int) {
		window := edge
		if y >= reach && y+reach < h {
			window = pix[(y-reach)*w:]
			copy(row, pix[(y+reach)*w:][:w]) // read by itself, the new row reaches the cache several times sooner
		} else {
			for k := range down {
				copy(edge[k*w:(k+1)*w], pix[min(max(y+k-reach, 0), h-1)*w:])
			}
		}
		filter(row[side:side+w], window, w, down)
		for i := range side {
			row[i], row[side+w+i] = row[side], row[side+w-1]
		}
		filter(dst, row, 1, across)
	}
}
