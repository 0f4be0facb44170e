package kernel

// Windows is a matrix that is never written out: its element (i, k) is
// Data[Rows[i]+Cols[k]]. With a row for each window's corner and a column for
// each place in the window, it is the im2col matrix of a convolution of any
// stride and dilation (Dukhan, "The indirect convolution algorithm", 2019).
type Windows struct {
	Data       []float32
	Rows, Cols []int32
}

// T returns the transpose.
func (w Windows) T() Windows { return Windows{w.Data, w.Cols, w.Rows} }

// check panics unless n values can be read from every element on. The SIMD
// loops rely on it in place of a bounds check for each load.
func (w Windows) check(n int) {
	_ = w.Data[farthest(w.Rows)+farthest(w.Cols)+n-1]
}

func farthest(offsets []int32) int {
	var most uint32
	for _, offset := range offsets {
		most = max(most, uint32(offset)) // a negative offset counts as a huge one
	}
	return int(most)
}

// Outputs says where the rows of a product go, and how they are finished.
type Outputs struct {
	Data []float32
	Rows []int32   // where each row starts in Data
	N    int       // the length of a row
	Bias []float32 // what each row starts from; nil adds to what is there
	ReLU bool      // negative results become 0
}

// MulWindows multiplies a by b, which has len(a.Cols) rows of dst.N values.
func MulWindows(dst Outputs, a Windows, b []float32) {
	a.check(1)
	mulWindows(dst, a, b[:len(a.Cols)*dst.N])
}

var (
	mulWindows = mulWindowsPlain
	maxWindows = maxWindowsPlain
	routeToMax = routeToMaxPlain
)

func mulWindowsPlain(dst Outputs, a Windows, b []float32) {
	for i, corner := range a.Rows {
		row := dst.Data[dst.Rows[i]:][:dst.N]
		copy(row, dst.Bias)
		for k, place := range a.Cols {
			v := a.Data[corner+place]
			for j, weight := range b[k*dst.N:][:dst.N] {
				row[j] += v * weight
			}
		}
		if dst.ReLU {
			gatePlain(row, row)
		}
	}
}

// MaxWindows pools n channels: dst[i*n+c] is the largest of the values that lie
// c after the elements of row i.
func MaxWindows(dst []float32, a Windows, n int) { maxWindows(dst, a, n) }

func maxWindowsPlain(dst []float32, a Windows, n int) {
	for i, corner := range a.Rows {
		row := dst[i*n:][:n]
		copy(row, a.Data[corner+a.Cols[0]:])
		for _, place := range a.Cols[1:] {
			for c, v := range a.Data[corner+place:][:n] {
				row[c] = max(row[c], v)
			}
		}
	}
}

// RouteToMax is the gradient of MaxWindows. It adds each value of gradient to
// dst, which is laid out as a.Data, at the first place that gave the maximum.
func RouteToMax(dst []float32, a Windows, maxima, gradient []float32, n int) {
	routeToMax(dst, a, maxima, gradient, n)
}

func routeToMaxPlain(dst []float32, a Windows, maxima, gradient []float32, n int) {
	for i, corner := range a.Rows {
		for c := range n {
			for _, place := range a.Cols {
				if at := int(corner+place) + c; a.Data[at] == maxima[i*n+c] {
					dst[at] += gradient[i*n+c]
					break
				}
			}
		}
	}
}
