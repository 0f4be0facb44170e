package feature

import (
	"errors"
	"image"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Type makes an image of codes a value that can pass between stages.
func (Codes) Type() stage.Type { return stage.Type{Kind: "codes"} }

// mostBlockBins bounds the histograms of one image, all blocks together.
const mostBlockBins = 1 << 22

// Histograms gives the share of each code in each of the blocks, which lie within c.
func (c Codes) Histograms(blocks []image.Rectangle) (stage.Many[stage.Vector], error) {
	if len(blocks) > mostBlockBins/c.Count {
		return nil, errors.New("there are too many blocks for so many codes")
	}
	histograms := make(stage.Many[stage.Vector], len(blocks))
	for i, block := range blocks {
		counts := make(stage.Vector, c.Count)
		for y := block.Min.Y; y < block.Max.Y; y++ {
			for _, code := range c.Row(y)[block.Min.X:block.Max.X] {
				counts[code]++
			}
		}
		kernel.Scale(counts, 1/float32(max(1, block.Dx()*block.Dy())))
		histograms[i] = counts
	}
	return histograms, nil
}
