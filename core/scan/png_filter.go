package scan

import "encoding/binary"

// PNG's filters (section 9). Each stores a byte as its difference from a guess.
const (
	noFilter = iota
	leftFilter
	upFilter
	averageFilter
	paethFilter
)

// unfilter restores a row in place, and tells whether the filter is known. A byte's left
// neighbour lies step bytes before it. Where step is 1 each byte waits for the one before,
// which those loops therefore keep in a register.
func unfilter(filter uint8, row, above []uint8, step int) bool {
	above = above[:len(row)]
	switch {
	case filter == leftFilter:
		AddLeft(row, step)
	case filter == upFilter:
		addAbove(row, above)
	case filter == averageFilter && step == 1:
		var left uint32
		for i, up := range above {
			left = (uint32(row[i]) + (left+uint32(up))/2) & 255
			row[i] = uint8(left)
		}
	case filter == averageFilter:
		for i := range step {
			row[i] += above[i] / 2
		}
		for i, rest, up := 0, row[step:], above[step:]; i < len(rest); i++ {
			rest[i] += uint8((uint32(row[i]) + uint32(up[i])) / 2)
		}
	case filter == paethFilter && step == 1:
		var left, corner int32
		for i, up := range above {
			left, corner = (int32(row[i])+paeth(left, int32(up), corner))&255, int32(up)
			row[i] = uint8(left)
		}
	case filter == paethFilter:
		addAbove(row[:step], above)
		for i, rest, up := 0, row[step:], above[step:]; i < len(rest); i++ {
			rest[i] += uint8(paeth(int32(row[i]), int32(up[i]), int32(above[i])))
		}
	}
	return filter <= paethFilter
}

// AddLeft adds to each byte, from the left, the one that lies step before it. TIFF does so too.
func AddLeft(row []uint8, step int) {
	for first := range step {
		var sum uint8
		for i := first; uint(i) < uint(len(row)); i += step {
			sum += row[i]
			row[i] = sum
		}
	}
}

func addAbove(row, above []uint8) {
	const high = 0x8080808080808080 // kept out of the sum, so that no byte carries into the next
	for ; len(row) >= 8 && len(above) >= 8; row, above = row[8:], above[8:] {
		a, b := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(above)
		binary.LittleEndian.PutUint64(row, (a&^high+b&^high)^(a^b)&high)
	}
	for i := range row {
		row[i] += above[i]
	}
}

// paeth gives the neighbour nearest to left + up - corner. Comparing one threshold with the
// lesser and the greater neighbour gives the standard's choice, ties included, with no branch.
func paeth(left, up, corner int32) int32 {
	threshold, low, high := 3*corner-up-left, min(left, up), max(left, up)
	if high <= threshold {
		corner = low
	}
	if threshold <= low {
		corner = high
	}
	return corner
}
