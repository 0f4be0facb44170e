package line

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// seamLines is the method of Durou's thesis (2019, chapter 3), for pages of one
// column. It departs from it in two ways. The profiles are smoothed by a Gaussian
// that follows the page's own line pitch, where the thesis has a spline with a
// constant for each collection. And lines end where their ink does.
type seamLines struct {
	Area      int     `param:"area" range:"10000,2000000"` // pixels that a page is scaled to
	Slices    int     `param:"slices" range:"1,64"`
	Smoothing float64 `param:"smoothing" range:"0.01,1"` // of the profiles, in line pitches
	Window    int     `param:"window" range:"1,15"`      // of the bilateral filter
	Space     float64 `param:"space" range:"0.1,100"`    // its σ in pixels
	Range     float64 `param:"range" range:"0.001,1"`    // and in grey, from 0 to 1
}

// SeamLinesStage defines the stage "seam-lines".
func SeamLinesStage() stage.Definition {
	return stage.Define("seam-lines", "Finds the text lines of one column by medial and separating seams.",
		&seamLines{Area: 800_000, Slices: 4, Smoothing: 0.2, Window: 5, Space: 3, Range: 0.1})
}

// Apply returns the page's lines, in no order.
func (s *seamLines) Apply(page stage.Image) (stage.Lines, error) {
	plain := newSheet(page.Gray, pose{scale: firstScale(page.W, page.H, s.Area)})
	smooth := sheet{Gray: plain.Bilateral(s.Window/2, s.Space, s.Range*raster.Paper), gain: plain.gain}
	energy := sheet{Gray: gradient(smooth.darkness(), []float32{1}).Gray(), gain: 1.0 / raster.Paper}
	return plain.outline(s.medialSeams(plain), energy, page.Frame), nil
}

// gradient returns |∂x| + |∂y| by central differences, smoothed the other way.
func gradient(p *raster.Plane, smoothing []float32) *raster.Plane {
	difference := []float32{-0.5, 0, 0.5}
	across, down := p.Filter(difference, smoothing), p.Filter(smoothing, difference)
	for i, v := range down.Pix {
		across.Pix[i] = abs(across.Pix[i]) + abs(v)
	}
	return across
}

// medialSeams matches the maxima of the slices' projection profiles.
func (s *seamLines) medialSeams(sheet sheet) (tracks []track) {
	edges := gradient(sheet.darkness(), []float32{0.25, 0.5, 0.25}) // Sobel's
	profiles := raster.NewPlane(sheet.H, s.Slices)
	for y := range sheet.H {
		for x, v := range edges.Row(y) {
			const grain = 0.1
			profiles.Pix[x*s.Slices/sheet.W*sheet.H+y] += max(0, v-grain)
		}
	}
	pitch := linePitch(profiles)
	profiles = profiles.Filter(raster.Gaussian(s.Smoothing*float64(pitch)), []float32{1})
	width, least := float32(sheet.W)/float32(s.Slices), 0.2*slices.Max(profiles.Pix)
	for _, t := range follow(s.Slices, width, 0.45, func(slice int, found []peak) []peak {
		profile := profiles.Row(slice)
		for y := 1; y < len(profile)-1; y++ {
			if v := profile[y]; v > least && v > profile[y-1] && v >= profile[y+1] {
				// The baseline lies a little under the middle of the writing.
				found = append(found, peak{y: float32(y) + 0.15*pitch, chance: 1, height: pitch})
			}
		}
		return found
	}) {
		if t.curve = sheet.toInk(t, width); t.length() > pitch {
			tracks = append(tracks, t)
		}
	}
	return tracks
}

// linePitch returns the shift at which the profiles' ripples best match themselves.
func linePitch(profiles *raster.Plane) float32 {
	const least = 8
	ripples := profiles.Filter(raster.Gaussian(1.5), []float32{1})
	kernel.AddScaled(ripples.Pix, profiles.Filter(raster.Box(40), []float32{1}).Pix, -1)
	matches := make([]float32, max(least+1, min(profiles.W/2, 200)))
	for shift := least; shift < min(len(matches), profiles.W); shift++ {
		for slice := range ripples.H {
			row := ripples.Row(slice)
			matches[shift] += kernel.Dot(row[shift:], row[:len(row)-shift])
		}
	}
	// Every multiple of the pitch matches too, so the first good summit is taken.
	best := slices.Max(matches[max(least, slices.IndexFunc(matches, func(m float32) bool { return m < 0 })):])
	for shift := least + 1; shift < len(matches)-1; shift++ {
		if m := matches[shift]; m > 0.6*best && m >= matches[shift-1] && m >= matches[shift+1] {
			return float32(shift)
		}
	}
	return float32(len(matches))
}

// toInk returns the track from where its writing starts to where it ends, which
// may be up to reach beyond it. A lone stroke, such as the leaf's edge, is no writing.
func (s sheet) toInk(t track, reach float32) curve {
	st := strip{track: t, first: max(0, int(t.left()-1.5*reach))}
	for x := st.first; x < min(s.W, int(t.right()+1.5*reach)); x++ {
		st.base, st.top, st.bottom = append(st.base, int(t.at(float32(x)))), append(st.top, 0), append(st.bottom, s.H-1)
	}
	if len(st.base) == 0 {
		return t.curve[:1]
	}
	runs := slices.DeleteFunc(closeGaps(s.inkSpans(&st), t.height/2), func(run span) bool { return float32(run.end-run.start) < 0.7*t.height })
	if len(runs) == 0 {
		return t.curve[:1]
	}
	return t.between(float32(st.first+runs[0].start), float32(st.first+runs[len(runs)-1].end))
}
