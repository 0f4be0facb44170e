package report

import (
	"bytes"
	"fmt"
	"image/color"

	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/ductus-project/ductus/tools/evaluate"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// rarest is the smallest error rate that the ROC and DET axes show.
const rarest = 1e-4

// lineColours are Okabe and Ito's, which colour-blind readers tell apart.
var lineColours = []color.RGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff},
}

// curves draws the CMC, ROC and DET curves of the results, a line for each.
func curves(results []evaluate.Result) ([]picture, error) {
	var cmc, roc, det []plotter.XYs
	for _, r := range results {
		errs := measure.ErrorCurve(measure.Claims(r.Answers))
		cmc = append(cmc, matchPoints(r.Answers))
		roc = append(roc, errorPoints(errs, func(e measure.Errors) plotter.XY {
			return plotter.XY{X: 100 * max(rarest, e.FalseAccept), Y: 100 * (1 - e.FalseReject)}
		}))
		det = append(det, errorPoints(errs, func(e measure.Errors) plotter.XY {
			return plotter.XY{X: deviate(e.FalseAccept), Y: deviate(e.FalseReject)}
		}))
	}
	var pictures []picture
	for _, chart := range []struct {
		title, x, y string
		lines       []plotter.XYs
		setAxes     func(*plot.Plot)
	}{
		{"Cumulative match (CMC)", "Rank", "Right label found (%)", cmc, setRankAxes},
		{"Receiver operating characteristic (ROC)", "False accepts (%)", "True accepts (%)", roc, setLogAxes},
		{"Detection error trade-off (DET)", "False accepts (%)", "False rejects (%)", det, setDeviateAxes},
	} {
		p := plot.New()
		p.Title.Text, p.X.Label.Text, p.Y.Label.Text = chart.title, chart.x, chart.y
		grid := plotter.NewGrid()
		grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 0xe0}, color.Gray{Y: 0xe0}
		p.Add(grid)
		for i, points := range chart.lines {
			line, err := plotter.NewLine(points)
			if err != nil {
				return nil, fmt.Errorf("%s of %s: %w", chart.title, results[i].System, err)
			}
			line.Color, line.Dashes, line.Width = lineColours[i%len(lineColours)], plotutil.Dashes(i/len(lineColours)), 1.5
			p.Add(line)
			p.Legend.Add(results[i].System, line)
		}
		chart.setAxes(p)
		svg, err := drawSVG(p)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture{Caption: chart.title, Source: dataURL("image/svg+xml", svg)})
	}
	return pictures, nil
}

func drawSVG(p *plot.Plot) ([]byte, error) {
	canvas, err := p.WriterTo(11*vg.Centimeter, 10*vg.Centimeter, "svg")
	if err != nil {
		return nil, err
	}
	var svg bytes.Buffer
	_, err = canvas.WriteTo(&svg)
	return svg.Bytes(), err
}

func matchPoints(answers []measure.Answer) plotter.XYs {
	points := make(plotter.XYs, 20)
	for i := range points {
		points[i] = plotter.XY{X: float64(i + 1), Y: measure.Top(answers, i+1).Percent}
	}
	return points
}

func errorPoints(curve []measure.Errors, place func(measure.Errors) plotter.XY) plotter.XYs {
	points := make(plotter.XYs, len(curve))
	for i, e := range curve {
		points[i] = place(e)
	}
	return points
}

// deviate is the DET curve's scale, on which normal scores give a straight line.
func deviate(rate float64) float64 {
	return distuv.UnitNormal.Quantile(min(max(rate, rarest), 1-rarest))
}

func setRankAxes(p *plot.Plot) {
	p.Y.Min, p.Y.Max = max(0, p.Y.Min-5), 100
	p.X.Tick.Marker = ticks(func(v float64) float64 { return v }, 1, 5, 10, 15, 20)
}

func setLogAxes(p *plot.Plot) {
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 100*rarest, 100, 0, 100
	p.X.Scale = plot.LogScale{}
	p.X.Tick.Marker = ticks(func(v float64) float64 { return v }, 0.01, 0.1, 1, 10, 100)
}

func setDeviateAxes(p *plot.Plot) {
	p.Legend.Top = true
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Min, axis.Max = deviate(rarest), deviate(0.8)
		axis.Tick.Marker = ticks(func(v float64) float64 { return deviate(v / 100) }, 0.01, 0.1, 1, 5, 20, 50, 80)
	}
}

func ticks(place func(float64) float64, values ...float64) plot.ConstantTicks {
	var all plot.ConstantTicks
	for _, v := range values {
		all = append(all, plot.Tick{Value: place(v), Label: fmt.Sprint(v)})
	}
	return all
}
