package kernel

// DirectionCount is the number of planes that Directions fills.
const DirectionCount = 8

// Directions splits the gradient at each inner pixel of a row between the two
// nearest of eight directions, as the sides of a parallelogram. Plane k, which
// is k eighths of a turn clockwise from "lighter to the right", goes to
// dst[k·w:(k+1)·w] for rows of w pixels. The diagonal planes hold the side's
// length over √2. The first and last place of each plane are left as they are.
func Directions(dst, above, row, below []uint8) {
	w := len(row)
	sameLength(len(dst), DirectionCount*w)
	directions(dst, above[:w], row, below[:w])
}

var directions = directionsPlain

func directionsPlain(dst, above, row, below []uint8) {
	w := len(row)
	for x := 1; x < w-1; x++ {
		dx, dy := int(row[x+1])-int(row[x-1]), int(below[x])-int(above[x])
		across, down := max(dx, -dx), max(dy, -dy)
		for k, side := range [...]int{dx - down, min(dx, dy), dy - across, min(-dx, dy), -dx - down, min(-dx, -dy), -dy - across, min(dx, -dy)} {
			dst[k*w+x] = uint8(max(side, 0))
		}
	}
}
