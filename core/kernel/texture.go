package kernel

import "math"

// MarkLighter adds bit to codes[i] where a sample is no darker than centre[i]. The sample lies
// a share right of the way from upper[i] to upper[i+1], and a share down towards lower[i].
func MarkLighter(codes, centre, upper, lower []float32, right, down, bit float32) {
	n := len(codes)
	markLighter(codes, centre[:n], upper[:n+1], lower[:n+1], right, down, bit)
}

// A Jet holds a row of an image's brightness and of its derivatives up to the second,
// each times the filter's σ to the power of its order.
type Jet struct{ Level, X, Y, XX, XY, YY []float32 }

// The first code of each class of Symmetry. Flat is 0.
const (
	Slope      = 1 // 8 directions, in eighths of a turn from x towards y
	DarkBlob   = 9
	LightBlob  = 10
	DarkLine   = 11 // 4 directions, as for the two below: that in which the brightness curves up most
	LightLine  = 15
	Saddle     = 19
	Symmetries = 23
)

// Symmetry gives each pixel its oriented basic image feature: the class that answers most
// strongly, with its direction. A pixel is flat where none exceeds flat times its level.
func Symmetry(codes []float32, jet *Jet, flat float32) {
	for _, row := range [][]float32{jet.Level, jet.X, jet.Y, jet.XX, jet.XY, jet.YY} {
		sameLength(len(row), len(codes))
	}
	symmetry(codes, jet, flat)
}

// Hypot sets lengths[i] to the length of (x[i], y[i]).
func Hypot(lengths, x, y []float32) { hypot(lengths, x[:len(lengths)], y[:len(lengths)]) }

// Angle sets turns[i] to the angle of (x[i], y[i]), from 0 to 1, within 0.00005.
func Angle(turns, x, y []float32) { angle(turns, x[:len(turns)], y[:len(turns)]) }

// The odd polynomial that gives the arc tangent, in turns, of a ratio from 0 to 1.
const (
	arc1 = 0.9992150 / (2 * math.Pi)
	arc3 = -0.3211819 / (2 * math.Pi)
	arc5 = 0.1462766 / (2 * math.Pi)
	arc7 = -0.0389929 / (2 * math.Pi)
)

var (
	markLighter = markLighterPlain
	symmetry    = symmetryPlain
	hypot       = hypotPlain
	angle       = anglePlain
)

// The conversions keep products from being fused with sums, so that ties fall alike on every target.
func markLighterPlain(codes, centre, upper, lower []float32, right, down, bit float32) {
	for i := range codes {
		above := upper[i] + float32(right*(upper[i+1]-upper[i]))
		below := lower[i] + float32(right*(lower[i+1]-lower[i]))
		if above+float32(down*(below-above)) <= centre[i] {
			codes[i] += bit
		}
	}
}

// Directions change class a little off the exact sixteenths of a turn, where the
// symmetries of a pixel grid would leave the choice to rounding.
const (
	slopeEdge = 0.4142 // tan 22.5°
	curveEdge = 1.0001
)

func symmetryPlain(codes []float32, jet *Jet, flat float32) {
	for i := range codes {
		x, y, stretch, shear := jet.X[i], jet.Y[i], jet.XX[i]-jet.YY[i], 2*jet.XY[i]
		slope := pick(y > 0, pick(x > 0, 1, 3), pick(x > 0, 7, 5))
		slope = pick(abs(y) < slopeEdge*abs(x), pick(x > 0, 0, 4), slope)
		slope = pick(abs(x) < slopeEdge*abs(y), pick(y > 0, 2, 6), slope)
		curve := pick(abs(shear) < curveEdge*abs(stretch), pick(stretch > 0, 0, 2), pick(shear > 0, 1, 3))

		lambda, gamma := jet.XX[i]+jet.YY[i], length(stretch, shear)
		code, best := float32(0), flat*jet.Level[i]
		for _, class := range [...]struct{ code, answer float32 }{
			{Slope + slope, 2 * length(x, y)},
			{pick(lambda > 0, DarkBlob, LightBlob), abs(lambda)},
			{pick(lambda > 0, DarkLine, LightLine) + curve, (gamma + abs(lambda)) * (1 / math.Sqrt2)},
			{Saddle + curve, gamma},
		} {
			if class.answer > best {
				code, best = class.code, class.answer
			}
		}
		codes[i] = code
	}
}

func pick(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func hypotPlain(lengths, x, y []float32) {
	for i := range lengths {
		lengths[i] = length(x[i], y[i])
	}
}

func anglePlain(turns, x, y []float32) {
	for i := range turns {
		across, up := abs(x[i]), abs(y[i])
		r := pick(up > across, across, up) / (pick(up > across, up, across) + tiny)
		r2 := r * r
		a := (((arc7*r2+arc5)*r2+arc3)*r2 + arc1) * r
		a = pick(up > across, 0.25-a, a)
		a = pick(x[i] < 0, 0.5-a, a)
		turns[i] = pick(y[i] < 0, 1-a, a)
	}
}
