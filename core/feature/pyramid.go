package feature

import (
	"fmt"
	"image"

	"github.com/ductus-project/ductus/core/stage"
)

type scales struct {
	Count int `param:"count" range:"1,8"`
}

// ScalesStage gives an image, then the same at half the size, and so on.
func ScalesStage() stage.Definition {
	return stage.Define("scales", "Gives the image, then the same at half the size, and so on.", &scales{Count: 3})
}

func (s *scales) Apply(m stage.Image) (stage.Many[stage.Image], error) {
	all := stage.Many[stage.Image]{m}
	for len(all) < s.Count {
		all = append(all, all[len(all)-1].Scaled(0.5))
	}
	return all, nil
}

// grid cuts a rectangle of the given size into blocks, row by row, that differ by at most a pixel.
func grid(w, h, across, down int) []image.Rectangle {
	blocks := make([]image.Rectangle, across*down)
	for i := range blocks {
		x, y := i%across, i/across
		blocks[i] = image.Rect(x*w/across, y*h/down, (x+1)*w/across, (y+1)*h/down)
	}
	return blocks
}

// pyramid holds Korichi's three ways to cut an image's scales into blocks. Level n is
// a grid of n×n, and the top level drops by one with each scale:
//
//	ml      every level, of the first scale alone
//	pml     the top level of each scale
//	gfipml  every level of each scale
type pyramid struct {
	Scheme string `param:"scheme" oneof:"ml,pml,gfipml"`
	Levels int    `param:"levels" range:"1,8"`
}

// PyramidStage cuts the scales of an image into blocks, for any descriptor.
func PyramidStage() stage.Definition {
	return stage.Define("pyramid", "Cuts an image's scales into the blocks of a multi-level pyramid.", &pyramid{Scheme: "gfipml", Levels: 3})
}

// scalesUsed says how many scales the scheme needs, of those given.
func (s *pyramid) scalesUsed(given int) (int, error) {
	if s.Scheme == "ml" {
		return 1, nil
	}
	if given < s.Levels {
		return 0, fmt.Errorf("a pyramid of %d levels needs as many scales, and is given %d", s.Levels, given)
	}
	return s.Levels, nil
}

func (s *pyramid) blocks(scale, w, h int) []image.Rectangle {
	top := s.Levels - scale
	blocks := grid(w, h, top, top)
	for level := top - 1; level > 0 && s.Scheme != "pml"; level-- {
		blocks = append(blocks, grid(w, h, level, level)...)
	}
	return blocks
}

func (s *pyramid) Apply(scales stage.Many[stage.Image]) (parts stage.Many[stage.Image], err error) {
	used, err := s.scalesUsed(len(scales))
	for i, m := range scales[:used] {
		for _, block := range s.blocks(i, m.W, m.H) {
			if block.Empty() {
				return nil, fmt.Errorf("the image is too small for %d levels", s.Levels)
			}
			parts = append(parts, m.Cropped(block))
		}
	}
	return parts, err
}

type codePyramid pyramid

// CodePyramidStage counts codes in the same blocks, so that each scale is filtered only once.
func CodePyramidStage() stage.Definition {
	return stage.Define("pyramid", "Counts the codes of an image's scales in the blocks of a multi-level pyramid.", &codePyramid{Scheme: "gfipml", Levels: 3})
}

func (s *codePyramid) Apply(scales stage.Many[Codes]) (parts stage.Many[stage.Vector], err error) {
	used, err := (*pyramid)(s).scalesUsed(len(scales))
	for i, codes := range scales[:used] {
		histograms, err := codes.histograms((*pyramid)(s).blocks(i, codes.W, codes.H))
		if err != nil {
			return nil, err
		}
		parts = append(parts, histograms...)
	}
	return parts, err
}
