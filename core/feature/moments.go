package feature

import (
	"errors"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Chebyshev gives the discrete Chebyshev polynomials of the orders below count at n
// points (Mukundan and others, 2001), one a row. The rows are orthonormal.
func Chebyshev(count, n int) kernel.Matrix {
	size := float64(n)
	return recurrence(count, n,
		func(x float64) float64 { return x - (size-1)/2 },
		func(float64) float64 { return 1 / math.Sqrt(size) },
		func(k float64) float64 { return k / 2 * math.Sqrt((size*size-k*k)/(4*k*k-1)) })
}

// Krawtchouk gives the weighted Krawtchouk polynomials for p = ½ (Yap and others, 2003).
// The rows are orthonormal, and the low orders see only the middle of the image.
func Krawtchouk(count, n int) kernel.Matrix {
	last := float64(n - 1)
	logFactorial := func(x float64) float64 {
		log, _ := math.Lgamma(x + 1)
		return log
	}
	return recurrence(count, n,
		func(x float64) float64 { return last/2 - x },
		func(x float64) float64 {
			return math.Exp((logFactorial(last) - logFactorial(x) - logFactorial(last-x) - last*math.Ln2) / 2)
		},
		func(k float64) float64 { return math.Sqrt(k*(last-k+1)) / 2 })
}

// Legendre gives the Legendre polynomials (Teague, 1980) at the centres of n pixels
// that span -1 to 1. Being sampled, the rows are only nearly orthonormal.
func Legendre(count, n int) kernel.Matrix {
	size := float64(n)
	return recurrence(count, n,
		func(x float64) float64 { return (2*x+1)/size - 1 },
		func(float64) float64 { return 1 / math.Sqrt(size) },
		func(k float64) float64 { return k / math.Sqrt(4*k*k-1) })
}

// recurrence tabulates polynomials that obey t·p(k) = link(k+1)·p(k+1) + link(k)·p(k-1),
// where t is the place of a pixel and p(0) is first.
func recurrence(count, n int, place, first, link func(float64) float64) kernel.Matrix {
	table, links := kernel.NewMatrix(count, n), make([]float64, count+1)
	for k := 1; k <= count; k++ {
		links[k] = link(float64(k))
	}
	for x := range n {
		t, before, p := place(float64(x)), 0.0, first(float64(x))
		for k := range count {
			table.Row(k)[x] = float32(p)
			before, p = p, (t*p-links[k]*before)/links[k+1]
		}
	}
	return table
}

// Zernike gives the Zernike moments (Teague, 1980) of the darkness up to an order, on the disc
// that holds the whole image stretched to a square. They run by order n, then by repetition m
// from n mod 2, each as its real part and, unless m is 0, its imaginary part. Turning
// a square image changes only their phases.
func Zernike(g *raster.Gray, order int) stage.Vector {
	sums := make([]float64, (order+1)*(order+2)/2)
	// radial[m] is R(n, m) for the latest n of m's parity.
	radial, phases := make([]float64, order+2), make([]complex128, order+1)
	for i, level := range g.Pix {
		if level == raster.Paper {
			continue
		}
		x, y := (float64(2*(i%g.W)+1)/float64(g.W)-1)/math.Sqrt2, (float64(2*(i/g.W)+1)/float64(g.H)-1)/math.Sqrt2
		r, at := math.Hypot(x, y), 1
		clear(radial)
		radial[0], phases[0] = 1, complex(float64(raster.Paper-level)/raster.Paper, 0)
		sums[0] += real(phases[0])
		turn := complex(x/max(r, 1e-9), -y/max(r, 1e-9))
		for n := 1; n <= order; n++ {
			phases[n] = phases[n-1] * turn
			for m := n % 2; m <= n; m += 2 {
				// Shakibaei and Paramesran's (2013) recurrence needs no factorials.
				radial[m] = r*(radial[max(m-1, 1-m)]+radial[m+1]) - radial[m]
				sums[at] += radial[m] * real(phases[m])
				if at++; m > 0 {
					sums[at] += radial[m] * imag(phases[m])
					at++
				}
			}
		}
	}
	moments, pixelArea := make(stage.Vector, 0, len(sums)), 2/float64(len(g.Pix))
	for n := 0; n <= order; n++ {
		for _, sum := range sums[len(moments):][:n+1] {
			moments = append(moments, float32(sum*pixelArea*float64(n+1)/math.Pi))
		}
	}
	return moments
}

type moments struct {
	Family string `param:"family" oneof:"chebyshev,legendre,krawtchouk,zernike"`
	Across int    `param:"across" range:"1,64"` // the highest order; for zernike, the only one
	Down   int    `param:"down" range:"1,64"`
}

// MomentsStage describes an image by its orthogonal moments. Apart from Zernike's there
// are (across+1)·(down+1), row by row.
func MomentsStage() stage.Definition {
	return stage.Define("moments", "Gives orthogonal moments of the ink, up to an order across and an order down.",
		&moments{Family: "chebyshev", Across: 20, Down: 10})
}

func (s *moments) Apply(m stage.Image) (stage.Vector, error) {
	if s.Family == "zernike" {
		return Zernike(m.Gray, s.Across), nil
	}
	// Beyond half the pixels the recurrences lose their digits.
	if 2*s.Across > m.W || 2*s.Down > m.H {
		return nil, errors.New("the image needs twice as many pixels each way as the order of its moments")
	}
	basis := map[string]func(count, n int) kernel.Matrix{"chebyshev": Chebyshev, "legendre": Legendre, "krawtchouk": Krawtchouk}[s.Family]
	dark := kernel.Matrix{Rows: m.H, Cols: m.W, Data: m.Darkness().Pix}
	return kernel.MatMulT(kernel.MatMul(basis(s.Down+1, m.H), dark), basis(s.Across+1, m.W)).Data, nil
}
