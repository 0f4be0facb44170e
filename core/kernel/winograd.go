package kernel

// Winograd's F(4, 3) filters six rows by three taps into four rows with six
// products, where the plain way takes twelve (Lavin and Gray, "Fast algorithms
// for convolutional neural networks", 2016).

// WinogradTaps holds, for each of the six products, the share of each tap in its factor.
var WinogradTaps = [6][3]float32{
	{1.0 / 4, 0, 0}, {-1.0 / 6, -1.0 / 6, -1.0 / 6}, {-1.0 / 6, 1.0 / 6, -1.0 / 6},
	{1.0 / 24, 1.0 / 12, 1.0 / 6}, {1.0 / 24, -1.0 / 12, 1.0 / 6}, {0, 0, 1},
}

// WinogradIn turns six rows into the other factors of the six products. All are
// of one length, and no row of dst is one of src.
func WinogradIn(dst, src *[6][]float32) {
	sameLengths(len(src[0]), dst[:], src[:])
	winogradIn(dst, src)
}

// WinogradOut turns the six products into four filtered rows, and with relu makes
// negative results 0. A constant added to the second product is added to all four.
func WinogradOut(dst *[4][]float32, src *[6][]float32, relu bool) {
	sameLengths(len(src[0]), dst[:], src[:])
	winogradOut(dst, src, relu)
}

func sameLengths(n int, dst, src [][]float32) {
	for _, rows := range [...][][]float32{dst, src} {
		for _, row := range rows {
			sameLength(n, len(row))
		}
	}
}

var (
	winogradIn  = winogradInPlain
	winogradOut = winogradOutPlain
)

func winogradInPlain(dst, src *[6][]float32) {
	for i, d0 := range src[0] {
		d1, d2, d3, d4, d5 := src[1][i], src[2][i], src[3][i], src[4][i], src[5][i]
		dst[0][i], dst[5][i] = 4*d0-5*d2+d4, 4*d1-5*d3+d5
		dst[1][i], dst[2][i] = d4-4*d2+(d3-4*d1), d4-4*d2-(d3-4*d1)
		dst[3][i], dst[4][i] = d4-d2+2*(d3-d1), d4-d2-2*(d3-d1)
	}
}

func winogradOutPlain(dst *[4][]float32, src *[6][]float32, relu bool) {
	for i, m0 := range src[0] {
		m1, m2, m3, m4, m5 := src[1][i], src[2][i], src[3][i], src[4][i], src[5][i]
		dst[0][i], dst[1][i] = m1+m2+(m3+m4)+m0, m1-m2+2*(m3-m4)
		dst[2][i], dst[3][i] = m1+m2+4*(m3+m4), m1-m2+8*(m3-m4)+m5
	}
	for _, row := range dst {
		if relu {
			gatePlain(row, row)
		}
	}
}
