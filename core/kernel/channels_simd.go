//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		gate, sumChannels, mixChannels = gateSIMD, sumChannelsSIMD, mixChannelsSIMD
	}
}

func gateSIMD(x, open []float32) {
	var zero simd.Float32s
	i := 0
	for ; i+zero.Len() <= len(x); i += zero.Len() {
		simd.LoadFloat32s(x[i:]).Masked(simd.LoadFloat32s(open[i:]).Greater(zero)).Store(x[i:])
	}
	leave()
	gatePlain(x[i:], open[i:])
}

func sumChannelsSIMD(sums, products, a, b []float32) {
	var v simd.Float32s
	n := len(sums)
	for c := 0; c < n; c += v.Len() {
		sum, product := loadUpTo(sums[c:]), loadUpTo(products[c:])
		for i := c; i < len(a); i += n {
			v = loadUpTo(a[i:])
			sum, product = sum.Add(v), v.MulAdd(loadUpTo(b[i:]), product)
		}
		sum.StorePart(sums[c:])
		product.StorePart(products[c:])
	}
	leave()
}

func mixChannelsSIMD(dst, a, b []float32, mix ChannelMix) {
	var v simd.Float32s
	n := len(mix.A)
	for c := 0; c < n; c += v.Len() {
		p, q, offset := loadUpTo(mix.A[c:]), loadUpTo(mix.B[c:]), loadUpTo(mix.Offset[c:])
		for i := c; i < len(dst); i += n {
			v = loadUpTo(a[i:]).MulAdd(p, loadUpTo(b[i:]).MulAdd(q, offset))
			v.StorePart(dst[i : i+n-c])
		}
	}
	leave()
}
