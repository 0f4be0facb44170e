package kernel

// Bilateral sets dst[i] to a weighted mean of the values of src that lie i after
// each of the places. The first place is the centre, whose weight is 1. The
// weight of place k is e^-(distances[k] + contrast·d²), where d is its value less
// the centre's. The exponential e^-t is taken as (1 - t/16)¹⁶, which is within 0.018 of it.
func Bilateral(dst, src []float32, places []int32, distances []float32, contrast float32) {
	_ = src[farthest(places)+len(dst)-1]
	bilateral(dst, src, places, distances[:len(places)], contrast)
}

var bilateral = bilateralPlain

func bilateralPlain(dst, src []float32, places []int32, distances []float32, contrast float32) {
	for i := range dst {
		centre, sum, total := src[int(places[0])+i], float32(0), float32(1)
		for k := 1; k < len(places); k++ {
			d := src[int(places[k])+i] - centre
			if w := 1 - (distances[k]+contrast*d*d)/16; w > 0 {
				for range 4 {
					w *= w
				}
				sum, total = sum+w*d, total+w
			}
		}
		dst[i] = centre + sum/total
	}
}
