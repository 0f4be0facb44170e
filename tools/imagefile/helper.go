package imagefile

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"time"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/jp2"
)

// PDFium and libheif run as wasm, which Go cannot interrupt: one endless loop would stop the whole
// program at its next collection. So they run in a helper, which is this same program started
// with helperVariable set. This file is the helper's side, and remote.go is its parent's.
const helperVariable = "DUCTUS_DECODER"

func init() {
	if os.Getenv(helperVariable) != "" {
		serveParent()
	}
}

// A request asks for a page of a file, from 1, or with 0 for the number of pages.
// One with no path closes the file that is open.
type request struct {
	Path   string
	Format scan.Format
	Page   int
}

// A reply with an Allowance says how long the next may take. The one without is the answer,
// which the page's pixels follow.
type reply struct {
	Allowance   time.Duration
	Pages, W, H int
	Error       string
	TooLarge    bool
}

// allowance is many times what a sound page takes on a slow machine.
func allowance(fileBytes int64, pixels int) time.Duration {
	const least, perMegabyte, perMegapixel = 30 * time.Second, 200 * time.Millisecond, 3 * time.Second
	return least + time.Duration(fileBytes>>20)*perMegabyte + time.Duration(pixels>>20)*perMegapixel
}

type server struct {
	replies *gob.Encoder
	file    *os.File
	source  scan.Source
}

// serveParent ends the process when the parent closes its input or dies, even in the middle of a page.
func serveParent() {
	requests := make(chan request)
	go func() {
		for in := gob.NewDecoder(bufio.NewReader(os.Stdin)); ; {
			var r request
			if in.Decode(&r) != nil {
				os.Exit(0)
			}
			requests <- r
		}
	}()
	s := &server{replies: gob.NewEncoder(os.Stdout)}
	for r := range requests {
		page, err := s.answer(r)
		answer := reply{Pages: s.source.Pages, W: page.W, H: page.H, TooLarge: errors.Is(err, scan.ErrTooLarge)}
		if err != nil {
			answer.Error = scan.Plainly(withoutPath(err)).Error()
		}
		s.send(answer)
		_, _ = os.Stdout.Write(page.Pix) // the parent notices what is missing
	}
}

func (s *server) send(r reply) { _ = s.replies.Encode(r) }

func (s *server) answer(r request) (raster.Gray, error) {
	if r.Path == "" {
		s.close()
		return raster.Gray{}, nil
	}
	if s.file == nil {
		if err := s.open(r); err != nil {
			s.close()
			return raster.Gray{}, err
		}
	}
	if r.Page == 0 {
		return raster.Gray{}, nil
	}
	page, err := s.source.Decode(r.Page - 1)
	if err != nil {
		return raster.Gray{}, err
	}
	return *page, nil
}

func (s *server) open(r request) (err error) {
	if s.file, err = os.Open(r.Path); err != nil {
		return err
	}
	size, err := s.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	expect := func(pixels int) { s.send(reply{Allowance: allowance(size, pixels)}) }
	s.source, err = map[scan.Format]scan.Opener{
		scan.PDF: pdfOpener(expect), scan.JPEG2000: jp2.Through(pdfOpener(expect)), scan.HEIC: heicOpener(expect),
	}[r.Format](io.NewSectionReader(s.file, 0, size))
	return err
}

func (s *server) close() {
	if s.source.Close != nil {
		s.source.Close()
	}
	_ = s.file.Close() // it was only read
	s.file, s.source = nil, scan.Source{}
	debug.FreeOSMemory()
}
