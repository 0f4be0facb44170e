package measure

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Rate is a count out of a total, in percent, with its 95% interval.
type Rate struct {
	Percent float64 `json:"percent"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Count   int     `json:"count"`
	Of      int     `json:"of"`
}

// NewRate gives Wilson's score interval, which unlike the normal one stays
// sound near 100%, where good recognisers are.
func NewRate(count, of int) Rate {
	if of == 0 {
		return Rate{High: 100}
	}
	z, n, p := distuv.UnitNormal.Quantile(0.975), float64(of), share(count, of)
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Rate{
		Percent: 100 * p,
		Low:     100 * max(0, min(p, centre-half)),
		High:    100 * min(1, max(p, centre+half)),
		Count:   count,
		Of:      of,
	}
}

func (r Rate) String() string {
	return fmt.Sprintf("%.1f (%.1f–%.1f)", r.Percent, r.Low, r.High)
}
