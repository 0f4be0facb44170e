package kernel

// Derivatives is WeightedSum for three filters at once: an even, an odd and an even one, as a Gaussian
// and its two derivatives are. half[k] has their weights k steps after the middle, and dst a row for each.
// The two sides share their weights, which halves the work.
func Derivatives(dst Matrix, src []float32, step int, half [][3]float32) {
	sameLength(len(dst.Data), 3*dst.Cols)
	checkTaps(dst.Cols, len(src), step, 2*len(half)-1)
	derivatives(dst, src, step, half)
}

var derivatives = derivativesPlain

func derivativesPlain(dst Matrix, src []float32, step int, half [][3]float32) {
	middle := (len(half) - 1) * step
	for i := range dst.Cols {
		level, slope, curve := half[0][0]*src[middle+i], float32(0), half[0][2]*src[middle+i]
		for k := 1; k < len(half); k++ {
			after, before := src[middle+i+k*step], src[middle+i-k*step]
			level += half[k][0] * (after + before)
			slope += half[k][1] * (after - before)
			curve += half[k][2] * (after + before)
		}
		dst.Data[i], dst.Data[dst.Cols+i], dst.Data[2*dst.Cols+i] = level, slope, curve
	}
}
