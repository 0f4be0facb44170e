package main

import (
	"image"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stroke"
)

// cloud returns smooth noise the size of the leaf, with features of about the given size.
func (l *leaf) cloud(across, down float32) *raster.Gray {
	coarse := raster.NewGray(int(float32(l.ink.W)/across)+2, int(float32(l.ink.H)/down)+2)
	for i := range coarse.Pix {
		coarse.Pix[i] = uint8(l.Uint32())
	}
	return coarse.Resize(l.ink.W, l.ink.H)
}

// wear returns the leaf as it would be photographed centuries later.
func (l *leaf) wear(text image.Rectangle, size float32) *raster.Gray {
	behind := l.ink.Mirror().Crop(l.ink.Bounds().Add(image.Pt(l.IntN(41)-20, l.IntN(41)-20))).Blur(float64(l.between(0.7, 2)))
	for range int(l.sometimes(0.2, 1, 3)) {
		l.stamp()
	}
	for range int(l.sometimes(0.3, 1, 6)) { // blots
		l.pen(size/5, size/2).Draw(l.ink, stroke.Ink{wander(l.within(l.ink.Bounds()), l.IntN(8), size/4, 0.4, l.dice)})
	}
	grain := l.spread(1.5, 8)
	stains, spots, fibres := l.cloud(l.spread(30, 300), l.spread(30, 300)), l.cloud(grain*3, grain*3), l.cloud(grain*l.spread(1, 10), grain)
	paper, contrast := l.between(170, 250)-l.sometimes(0.12, 40, 110), l.between(0.5, 0.95)
	showing, fading := l.sometimes(0.5, 0.03, 0.3), l.sometimes(0.5, 0.1, 0.6)
	stained, spotted, rough := l.between(0, 0.25), l.sometimes(0.5, 0, 0.12), l.sometimes(0.6, 0, 0.14)
	if l.chance(0.12) { // papyrus or rotten paper: dark and coarse, with the ink hardly darker
		paper, contrast, rough, spotted = l.between(60, 140), l.between(0.4, 0.7), l.between(0.1, 0.3), l.between(0.05, 0.25)
	}
	tide, tideDepth := uint8(100+l.IntN(120)), l.sometimes(0.3, 0.05, 0.25)

	out := raster.NewGray(l.ink.W, l.ink.H)
	for i, v := range l.ink.Pix {
		dark := func(g *raster.Gray) float32 { return float32(255-g.Pix[i]) / 255 }
		light := paper * (1 - stained*dark(stains) - spotted*dark(spots) - rough*dark(fibres))
		if stains.Pix[i] > tide {
			light *= 1 - tideDepth
		}
		ink := float32(255-v) / 255 * (1 - fading*(dark(stains)+dark(spots))/2)
		out.Pix[i] = uint8(light * (1 - contrast*ink) * (1 - contrast*showing*dark(behind)))
	}
	if l.chance(0.75) {
		l.layOnTable(out, text, l.cloud(l.spread(5, 80), l.spread(5, 40)))
	}
	return out.Blur(float64(l.between(0.3, 0.8)))
}

// layOnTable shows what lies under the leaf: around its ragged edge, and through its wormholes.
func (l *leaf) layOnTable(page *raster.Gray, text image.Rectangle, raggedness *raster.Gray) {
	holes := raster.NewPaper(page.W, page.H)
	for range int(l.sometimes(0.35, 5, 120)) {
		if at := l.within(page.Bounds()); !image.Pt(int(at.X), int(at.Y)).In(text) || l.chance(0.15) {
			stroke.Pen{Radius: l.between(0.8, 3.5)}.Draw(holes, stroke.Ink{wander(at, int(l.spread(1, 30))-1, 3, 0.25, l.dice)})
		}
	}
	part := func(room int) int { return int(float32(room) * l.between(-0.2, 0.7)) }
	edge := image.Rect(part(text.Min.X), part(text.Min.Y), page.W-part(page.W-text.Max.X), page.H-part(page.H-text.Max.Y))
	table, ragged, stack := int(l.spread(4, 100)), l.spread(1, 60), int(l.sometimes(0.4, 3, 14))
	if l.chance(0.3) {
		table = 130 + l.IntN(126)
	}
	weave, woven := l.cloud(l.spread(1, 12), l.spread(1, 6)), int(l.sometimes(0.6, 2, 25))
	for i, v := range page.Pix {
		x, y := i%page.W, i/page.W
		inside := min(x-edge.Min.X, edge.Max.X-x, y-edge.Min.Y, edge.Max.Y-y) - int(ragged*(float32(raggedness.Pix[i])/255-0.5))
		switch cover := int(holes.Pix[i]); {
		case inside >= 0:
			page.Pix[i] = uint8((int(v)*cover + table*(255-cover)) / 255)
		case inside > -stack: // the edges of the leaves below
			page.Pix[i] = uint8(int(v) * (6 + inside&3) / 10)
		default:
			page.Pix[i] = uint8(min(255, table+woven*int(weave.Pix[i])/255))
		}
	}
}
