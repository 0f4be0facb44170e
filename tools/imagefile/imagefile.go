// Package imagefile opens image files on disk, in every format that the command reads.
// It adds to scan's decoders those for PDF, JPEG 2000 and HEIC, which run in helper processes.
// Of Ductus it imports only scan and raster.
package imagefile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/extra"
)

func decoders(path string) scan.Decoders {
	all := extra.Decoders()
	for _, format := range []scan.Format{scan.PDF, scan.JPEG2000, scan.HEIC} {
		all[format] = remoteOpener(path, format)
	}
	return all
}

// A File is an open image file.
type File struct {
	*scan.Document
	file *os.File
}

// Open counts a file's pages. Its errors leave the path out, for the caller to set beside them.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	doc, err := openDocument(file)
	if err != nil {
		return nil, errors.Join(withoutPath(err), file.Close())
	}
	return &File{doc, file}, nil
}

func openDocument(file *os.File) (*scan.Document, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("the folder holds no images")
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file: save the image to a file first")
	}
	return decoders(file.Name()).Open(file, info.Size())
}

// Close frees the decoder and closes the file.
func (f *File) Close() {
	f.Document.Close()
	_ = f.file.Close() // it was only read
}

// Read gives a file's first page.
func Read(path string) (*raster.Gray, error) { return ReadPage(path, 1) }

// ReadPage gives one page, counted from 1.
func ReadPage(path string, number int) (*raster.Gray, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Page(number)
}

// Hash gives the SHA-256 of a file, in hex.
func Hash(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), withoutPath(err)
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
