package netvlad

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// The places of the vectors that the halves stage gives. Each pair shares the
// page's points equally, and the diagonal halves are made of opposite quarters.
const (
	Whole = iota
	Top
	Bottom
	Left
	Right
	Falling
	Rising
	Count
)

// halves has the fields of Pooling, and is fitted in the same way.
type halves Pooling

// HalvesStage pools the whole page and six halves of it, for little more than the
// cost of the whole. How far the halves differ shows how far the whole can be trusted.
func HalvesStage() stage.Definition {
	return stage.Define("netvlad-halves", "Does as netvlad does, for the whole page and then for six halves of it.", (*halves)(defaults()))
}

func (s *halves) Fit(data *stage.Data) error { return (*Pooling)(s).Fit(data) }

func (s *halves) Check() error { return (*Pooling)(s).Check() }

// Cell is the length of each centre's part of a vector.
func (s *halves) Cell() int { return s.net.Centres.Cols }

func (s *halves) Evidence(d kernel.Matrix, direction []float32) ([]float32, kernel.Matrix) {
	return (*Pooling)(s).Evidence(d, direction)
}

func (s *halves) Apply(d stage.Descriptors) (stage.Many[stage.Vector], error) {
	if err := stage.CheckLength(d.Cols, s.Mean.Cols); err != nil {
		return nil, err
	}
	var quarters [4]*pooled
	for q, rows := range quarterRows(d.At) {
		quarters[q] = s.net.newPooled()
		(*Pooling)(s).each(d.Matrix, rows, quarters[q].add)
	}
	vectors := make(stage.Many[stage.Vector], Count)
	for i, members := range [Count][]int{Whole: {0, 1, 2, 3}, Top: {0, 1}, Bottom: {2, 3}, Left: {0, 2}, Right: {1, 3}, Falling: {0, 3}, Rising: {1, 2}} {
		sum := s.net.newPooled()
		for _, q := range members {
			sum.join(quarters[q])
		}
		vectors[i] = s.net.encode(sum).vector
	}
	return vectors, nil
}

// quarterRows sorts points into the top left, top right, bottom left and bottom
// right, by cutting at the median height and then each half at its own median.
func quarterRows(at []stage.Point) (quarters [4][]int) {
	top, bottom := split(allRows(len(at)), func(i int) float32 { return at[i].Y })
	across := func(i int) float32 { return at[i].X }
	quarters[0], quarters[1] = split(top, across)
	quarters[2], quarters[3] = split(bottom, across)
	return quarters
}

// split cuts rows in two at the median of a sample of their places.
func split(rows []int, place func(int) float32) (before, after []int) {
	const enough = 200
	var sample []float32
	for i := 0; i < len(rows); i += len(rows)/enough + 1 {
		sample = append(sample, place(rows[i]))
	}
	slices.Sort(sample)
	for _, row := range rows {
		if place(row) < sample[len(sample)/2] {
			before = append(before, row)
		} else {
			after = append(after, row)
		}
	}
	return before, after
}
