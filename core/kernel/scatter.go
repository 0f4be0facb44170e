package kernel

// Share is a weight for one row of a matrix.
type Share struct {
	Row    int32
	Weight float32
}

// Scatter adds v to some rows of dst, to each by its share.
func Scatter(dst Matrix, shares []Share, v []float32) {
	sameLength(len(v), dst.Cols)
	sameLength(len(dst.Data), dst.Rows*dst.Cols)
	for _, s := range shares {
		if uint(s.Row) >= uint(dst.Rows) {
			panic("kernel: a share is for no row")
		}
	}
	scatter(dst, shares, v)
}

var scatter = scatterPlain

func scatterPlain(dst Matrix, shares []Share, v []float32) {
	for _, s := range shares {
		addScaledPlain(dst.Row(int(s.Row)), v, s.Weight)
	}
}
