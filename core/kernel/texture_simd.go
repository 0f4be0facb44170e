//go:build goexperiment.simd

package kernel

import (
	"math"
	"simd"
)

func init() {
	if accelerated {
		markLighter, symmetry, hypot, angle = markLighterSIMD, symmetrySIMD, hypotSIMD, angleSIMD
	}
}

func markLighterSIMD(codes, centre, upper, lower []float32, right, down, bit float32) {
	fx, fy, b := simd.BroadcastFloat32s(right), simd.BroadcastFloat32s(down), simd.BroadcastFloat32s(bit)
	d, c, u, l, n, i := start(codes), start(centre), start(upper), start(lower), b.Len(), 0
	for ; i+n <= len(codes); i += n {
		above, below := simd.LoadFloat32s(floats(u, i)), simd.LoadFloat32s(floats(l, i))
		above = above.Add(fx.Mul(simd.LoadFloat32s(floats(u, i+1)).Sub(above)))
		below = below.Add(fx.Mul(simd.LoadFloat32s(floats(l, i+1)).Sub(below)))
		accumulate(d, i, b.Masked(above.Add(fy.Mul(below.Sub(above))).LessEqual(simd.LoadFloat32s(floats(c, i)))))
	}
	leave()
	markLighterPlain(codes[i:], centre[i:], upper[i:], lower[i:], right, down, bit)
}

func symmetrySIMD(codes []float32, jet *Jet, flat float32) {
	var zero simd.Float32s
	n := zero.Len()
	if len(codes) < n {
		symmetryPlain(codes, jet, flat)
		return
	}
	one, two, four := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(2), simd.BroadcastFloat32s(4)
	slopeLimit, curveLimit := simd.BroadcastFloat32s(slopeEdge), simd.BroadcastFloat32s(curveEdge)
	epsilon, halfRoot := simd.BroadcastFloat32s(flat), simd.BroadcastFloat32s(1/math.Sqrt2)
	blobs, lines, saddles := simd.BroadcastFloat32s(DarkBlob), simd.BroadcastFloat32s(DarkLine), simd.BroadcastFloat32s(Saddle)
	for next := 0; next < len(codes); next += n {
		i := min(next, len(codes)-n) // the last vector overlaps the one before
		x, y := simd.LoadFloat32s(floats(start(jet.X), i)), simd.LoadFloat32s(floats(start(jet.Y), i))
		left, up := x.LessEqual(zero), y.LessEqual(zero)
		slope := one.Add(two.Masked(left))
		slope = four.Add(four).Sub(slope).IfElse(up, slope)
		slope = four.Masked(left).IfElse(y.Abs().Less(slopeLimit.Mul(x.Abs())), slope)
		slope = two.Add(four.Masked(up)).IfElse(x.Abs().Less(slopeLimit.Mul(y.Abs())), slope)
		best, answer := epsilon.Mul(simd.LoadFloat32s(floats(start(jet.Level), i))), two.Mul(x.Mul(x).Add(y.Mul(y)).Sqrt())
		code := one.Add(slope).Masked(answer.Greater(best))
		best = best.Max(answer)

		xx, yy := simd.LoadFloat32s(floats(start(jet.XX), i)), simd.LoadFloat32s(floats(start(jet.YY), i))
		lambda, stretch, shear := xx.Add(yy), xx.Sub(yy), two.Mul(simd.LoadFloat32s(floats(start(jet.XY), i)))
		gamma, light := stretch.Mul(stretch).Add(shear.Mul(shear)).Sqrt(), lambda.LessEqual(zero)
		curve := two.Masked(stretch.LessEqual(zero)).IfElse(shear.Abs().Less(curveLimit.Mul(stretch.Abs())),
			one.Add(two.Masked(shear.LessEqual(zero))))
		answer = lambda.Abs()
		code, best = blobs.Add(one.Masked(light)).IfElse(answer.Greater(best), code), best.Max(answer)
		answer = gamma.Add(answer).Mul(halfRoot)
		code, best = lines.Add(four.Masked(light)).Add(curve).IfElse(answer.Greater(best), code), best.Max(answer)
		saddles.Add(curve).IfElse(gamma.Greater(best), code).Store(floats(start(codes), i))
	}
	leave()
}

func hypotSIMD(lengths, xs, ys []float32) {
	d, p, q, n, i := start(lengths), start(xs), start(ys), simd.Float32s{}.Len(), 0
	for ; i+n <= len(lengths); i += n {
		x, y := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(q, i))
		x.MulAdd(x, y.Mul(y)).Sqrt().Store(floats(d, i))
	}
	leave()
	hypotPlain(lengths[i:], xs[i:], ys[i:])
}

func angleSIMD(turns, xs, ys []float32) {
	var zero simd.Float32s
	c1, c3, c5, c7 := simd.BroadcastFloat32s(arc1), simd.BroadcastFloat32s(arc3), simd.BroadcastFloat32s(arc5), simd.BroadcastFloat32s(arc7)
	quarter, half, whole, floor := simd.BroadcastFloat32s(0.25), simd.BroadcastFloat32s(0.5), simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(tiny)
	d, p, q, n, i := start(turns), start(xs), start(ys), zero.Len(), 0
	for ; i+n <= len(turns); i += n {
		x, y := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(q, i))
		across, up := x.Abs(), y.Abs()
		r := across.Min(up).Div(across.Max(up).Add(floor))
		r2 := r.Mul(r)
		a := c7.MulAdd(r2, c5).MulAdd(r2, c3).MulAdd(r2, c1).Mul(r)
		a = quarter.Sub(a).IfElse(up.Greater(across), a)
		a = half.Sub(a).IfElse(x.Less(zero), a)
		whole.Sub(a).IfElse(y.Less(zero), a).Store(floats(d, i))
	}
	leave()
	anglePlain(turns[i:], xs[i:], ys[i:])
}
