package engine

import (
	"github.com/ductus-project/ductus/core/line"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/wasm/job"
)

// FindLines returns the job's page and its lines.
func (j *Job) FindLines() (*raster.Gray, line.Page, error) {
	m, err := j.LoadModel()
	if err != nil {
		return nil, line.Page{}, err
	}
	finder, err := line.NewFinder(m)
	if err != nil {
		return nil, line.Page{}, err
	}
	picture, err := j.Load()
	if err != nil {
		return nil, line.Page{}, err
	}
	page, err := finder.Find(picture, line.Options{RightToLeft: j.RightToLeft})
	return picture, page, err
}

func lines(j *Job) (any, error) {
	_, page, err := j.FindLines()
	return page, err
}

func layout(j *Job) (any, error) {
	picture, page, err := j.FindLines()
	if err != nil {
		return nil, err
	}
	return job.Layout{Page: page, Picture: j.Show(picture.Fit(layoutSide).Image())}, nil
}
