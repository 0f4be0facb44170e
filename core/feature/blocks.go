package feature

import (
	"errors"
	"image"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// mostBlockBins bounds the histograms of one image, all blocks together.
const mostBlockBins = 1 << 22

// histograms gives the share of each code in each of the blocks, which lie within c.
func (c Codes) histograms(blocks []image.Rectangle) (stage.Many[stage.Vector], error) {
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

type blockHistograms struct {
	Size int `param:"size" range:"2,1024"`
	Step int `param:"step" range:"1,1024"`
}

// BlockHistogramsStage counts codes in squares about a step apart, spread evenly from edge to edge.
func BlockHistogramsStage() stage.Definition {
	return stage.Define("block-histograms", "Counts the codes in each square of a grid; a step below the size makes them overlap.",
		&blockHistograms{Size: 22, Step: 22})
}

func (s *blockHistograms) Apply(codes Codes) (stage.Many[stage.Vector], error) {
	if s.Size > min(codes.W, codes.H) {
		return nil, errors.New("the image is smaller than a block")
	}
	starts := func(length int) []int {
		gaps := (length - s.Size + s.Step/2) / s.Step
		all := make([]int, gaps+1)
		for i := range all {
			all[i] = i * (length - s.Size) / max(gaps, 1)
		}
		return all
	}
	var blocks []image.Rectangle
	for _, y := range starts(codes.H) {
		for _, x := range starts(codes.W) {
			blocks = append(blocks, image.Rect(x, y, x+s.Size, y+s.Size))
		}
	}
	return codes.histograms(blocks)
}
