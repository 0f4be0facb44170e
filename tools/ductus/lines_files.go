package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ductus-project/ductus/core/line"
	"github.com/ductus-project/ductus/core/line/export"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/store"
)

var lineFormats = []string{"page", "alto", "overlay", "images"}

// lineExport is one file, named from the output folder. A folder of line images
// comes as its files, and then as itself with no content.
type lineExport struct {
	name    string
	content []byte
}

// outputStems names each input's outputs after it. Inputs that share a name,
// even in another case, are told apart by a number.
func outputStems(paths []string) map[string]string {
	stems, uses := map[string]string{}, map[string]int{}
	for _, path := range paths {
		if _, named := stems[path]; named {
			continue
		}
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		key := strings.ToLower(stem)
		if uses[key]++; uses[key] > 1 {
			stem = fmt.Sprintf("%s~%d", stem, uses[key])
		}
		stems[path] = stem
	}
	return stems
}

func exportLines(formats []string, from source, stem string, picture *raster.Gray, page line.Page) (files []lineExport, err error) {
	addPicture := func(name string, m image.Image) {
		var b bytes.Buffer
		if failure := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, m); failure != nil {
			err = failure
		}
		files = append(files, lineExport{name, b.Bytes()})
	}
	imageName := filepath.Base(from.Path)
	if from.pages > 1 {
		// Neither XML format can name one page of a file, so each gets a picture of its own.
		stem = fmt.Sprintf("%s-p%04d", stem, from.Page)
		if imageName = stem + ".png"; slices.Contains(formats, "page") || slices.Contains(formats, "alto") {
			addPicture(imageName, picture.Image())
		}
	}
	if slices.Contains(formats, "page") {
		files = append(files, lineExport{stem + ".xml", export.PAGE(page, imageName, time.Now())})
	}
	if slices.Contains(formats, "alto") {
		files = append(files, lineExport{stem + ".alto.xml", export.ALTO(page, imageName)})
	}
	if slices.Contains(formats, "overlay") {
		addPicture(stem+".overlay.png", export.Overlay(picture, page))
	}
	if slices.Contains(formats, "images") {
		for i, l := range page.Lines {
			addPicture(lineImageName(stem+".lines", i), line.Straighten(picture, l).Image())
		}
		files = append(files, lineExport{name: stem + ".lines"})
	}
	return files, err
}

func lineImageName(folder string, i int) string {
	return filepath.Join(folder, fmt.Sprintf("%03d.png", i+1))
}

// saveExports writes a page's files, and returns the paths of those directly in
// the folder. It replaces only what an earlier run made from the same page, and
// no XML that has been edited since.
func saveExports(folder string, from source, files []lineExport) (paths []string, err error) {
	input, err := filepath.Abs(from.Path)
	if err != nil {
		return nil, err
	}
	mark, lineImages := fmt.Sprintf("Ductus %.8x", sha256.Sum256([]byte(input))), 0
	for _, f := range files {
		file := store.File{Path: filepath.Join(folder, f.name), Kind: store.Marked(mark), Inputs: []string{from.Path}}
		if filepath.Dir(f.name) == "." {
			paths = append(paths, file.Path)
		} else {
			lineImages++
		}
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o755); err != nil {
			return nil, err
		}
		switch {
		case f.content == nil:
			err = removeLineImages(file, lineImages)
		case filepath.Ext(f.name) == ".xml":
			file.Kind = func(old []byte) bool {
				return bytes.Equal(old, sealXML(old[:max(0, bytes.LastIndex(old, []byte("<!--")))], mark))
			}
			err = file.WriteBytes(sealXML(f.content, mark))
		default:
			err = file.WriteBytes(markPNG(f.content, mark))
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// removeLineImages removes what an earlier run that found more lines left in the folder.
func removeLineImages(folder store.File, first int) error {
	for i := first; ; i++ {
		path := lineImageName(folder.Path, i)
		if old, err := os.ReadFile(path); err != nil || !folder.Kind(old) {
			return os.MkdirAll(folder.Path, 0o755)
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
}

// sealXML ends a document with a comment that holds the mark and a checksum.
func sealXML(document []byte, mark string) []byte {
	return fmt.Appendf(slices.Clip(document), "<!-- %s %08x -->\n", mark, crc32.ChecksumIEEE(document))
}

// markPNG puts the mark in a text chunk after the header.
func markPNG(file []byte, mark string) []byte {
	const headerEnd = 33
	text := "Software\x00" + mark
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), "tEXt"+text...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(file[:headerEnd], chunk, file[headerEnd:])
}
