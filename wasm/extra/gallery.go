package extra

import (
	"errors"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/wasm/engine"
	"github.com/ductus-project/ductus/wasm/job"
)

// pack attaches one stretch of a gallery file. The job's samples are the three parts of each page in turn.
func pack(j *engine.Job) (any, error) {
	if j.Pack.From == 0 {
		j.Attach(gallery.Header(j.Pack.Total))
	}
	for i, p := range j.Pack.Pages {
		parts := j.Samples[3*i:]
		page := gallery.Page{
			ID: p.ID, Writer: p.Writer, Source: p.Name, Number: p.Number, Hash: p.Hash, Note: p.Note, Model: p.Model,
			Sample: gallery.NewPart(parts[0]), Thumbnail: gallery.NewPart(parts[1]), Ink: gallery.NewPart(parts[2]),
		}
		record, err := page.Record()
		if err != nil {
			return nil, err
		}
		j.Attach(record)
	}
	return len(j.Pack.Pages), nil
}

// unpack checks a whole gallery file, and then emits its pages a few at a time.
func unpack(j *engine.Job) (any, error) {
	const helpingBytes, helpingPages = 4 << 20, 100
	file, err := j.Files[0].Open()
	if err != nil {
		return nil, err
	}
	g, _, err := gallery.Read(file, file.Size())
	if err != nil {
		return nil, err
	}
	for _, page := range g.Pages() {
		_, badSample := page.LoadSample()
		_, badThumbnail := page.Thumbnail.Bytes()
		_, badInk := page.Ink.Bytes()
		if err := errors.Join(badSample, badThumbnail, badInk); err != nil {
			return nil, err
		}
	}
	var helping []job.Description
	size := 0
	for i, page := range g.Pages() {
		described, err := j.AttachRecord(page, j.Label.Added+int64(i))
		if err != nil {
			return nil, err
		}
		helping, size = append(helping, described), size+len(j.Attachments[described.Ink])
		if size > helpingBytes || len(helping) == helpingPages || i == len(g.Pages())-1 {
			if err := j.Emit(helping); err != nil {
				return nil, err
			}
			helping, size = nil, 0
		}
	}
	return len(g.Pages()), nil
}
