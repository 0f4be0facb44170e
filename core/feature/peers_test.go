package feature

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// Values from other programs. On "noise": scikit-image 0.26's local_binary_pattern, four pixels
// in from the edge; 100 times the statistics of its filters.gabor; and oBIFs by their definition
// over SciPy's gaussian_filter. On the scribble: OpenCV 5.1's SIFT, with every fourth descriptor.
var (
	//go:embed testdata/peers.json
	peersJSON []byte
	//go:embed testdata/scribble.png
	scribblePNG []byte

	peers = stagetest.Tables(peersJSON)
)

func noiseImage() *raster.Gray {
	g := raster.NewGray(peers["noise"].Cols, peers["noise"].Rows)
	for i, v := range peers["noise"].Data {
		g.Pix[i] = uint8(v)
	}
	return g
}

func scribble(t testing.TB) *raster.Gray {
	decoded, err := png.Decode(bytes.NewReader(scribblePNG))
	if err != nil {
		t.Fatal(err)
	}
	g := decoded.(*image.Gray)
	return &raster.Gray{W: g.Rect.Dx(), H: g.Rect.Dy(), Pix: g.Pix}
}

func innerCodes(c Codes, margin int) (codes []float32) {
	for y := margin; y < c.H-margin; y++ {
		for _, code := range c.Row(y)[margin : c.W-margin] {
			codes = append(codes, float32(code))
		}
	}
	return codes
}

func TestLBPMatchesScikitImage(t *testing.T) {
	stagetest.Near(t, "8 at 1", innerCodes(LBP(noiseImage(), 8, 1), 4), peers["lbp 8 1"].Data, 0)
	stagetest.Near(t, "12 at 2.5", innerCodes(LBP(noiseImage(), 12, 2.5), 4), peers["lbp 12 2.5"].Data, 0)

	// The two number the uniform patterns differently, but must group the pixels alike.
	uniform := LBP(noiseImage(), 8, 2).Uniform()
	got, want := innerCodes(uniform, 4), peers["lbp uniform"].Data
	for i := range want {
		if slices.Index(got, got[i]) != slices.Index(want, want[i]) || uniform.Count != 59 {
			t.Fatalf("pixel %d has uniform code %g of %d", i, got[i], uniform.Count)
		}
	}
}

func TestOBIFMatchesItsDefinition(t *testing.T) {
	want, wrong := peers["obif"].Data, 0
	for i, code := range innerCodes(OBIF(noiseImage(), 1.5, 0.15), 0) {
		if code != want[i] {
			wrong++
		}
	}
	// Near ties may fall the other way, because our filters are shorter.
	if wrong > len(want)/100 {
		t.Errorf("%d of %d codes differ", wrong, len(want))
	}
}

func TestGaborMatchesScikitImage(t *testing.T) {
	for step, tolerance := range map[float64]float64{0: 0.02, 1: 0.2} {
		s := &gabor{Wavelengths: []float64{8, 4}, Orientations: 6, Width: 0.56, Step: step}
		got, err := s.Apply(stage.Image{Gray: noiseImage()})
		if err != nil {
			t.Fatal(err)
		}
		kernel.Scale(got, 100)
		stagetest.Near(t, "gabor", got, peers["gabor"].Data, tolerance)
	}
}

func TestSIFTMatchesOpenCV(t *testing.T) {
	points, descriptors := SIFTStage().New().(*SIFT).Describe(scribble(t))
	theirs, found := peers["sift points"], 0
	for i := range theirs.Rows {
		want := theirs.Row(i)
		j := slices.IndexFunc(points, func(p Keypoint) bool {
			return kernel.SquaredDistance([]float32{p.X, p.Y, p.Scale}, want[:3]) < 0.3*0.3 &&
				math.Abs(math.Remainder(float64(p.Angle-want[3]), 1)) < 0.01
		})
		if j < 0 {
			continue
		}
		if found++; i%4 == 0 {
			descriptor := slices.Clone(peers["sift"].Row(i / 4))
			kernel.Normalise(descriptor)
			if cosine := kernel.Dot(descriptor, descriptors.Row(j)); cosine < 0.99 {
				t.Errorf("the descriptor at %v has a cosine of %g with OpenCV's", want, cosine)
			}
		}
	}
	if 10*found < 9*max(theirs.Rows, len(points)) {
		t.Errorf("%d keypoints are shared, of our %d and OpenCV's %d", found, len(points), theirs.Rows)
	}
}
