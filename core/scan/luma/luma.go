// Package luma decodes only the brightness of a JPEG file (ITU-T T.81), which is the grey page.
// Leaving the colour undecoded takes under half of image/jpeg's time and, for a progressive file,
// under half of its memory. It covers what cameras and scanners write, and leaves every other
// file, and the naming of any damage, to image/jpeg. It imports kernel and raster.
package luma

import (
	"bytes"
	"encoding/binary"

	"github.com/ductus-project/ductus/core/raster"
)

// Markers, from table B.1.
const (
	baselineFrame    = 0xc0
	extendedFrame    = 0xc1
	progressiveFrame = 0xc2
	huffmanTables    = 0xc4
	lastFrame        = 0xcf
	firstRestart     = 0xd0
	lastRestart      = 0xd7
	endOfImage       = 0xd9
	startOfScan      = 0xda
	quantTables      = 0xdb
	restartInterval  = 0xdd
	adobeSegment     = 0xee
)

// maxScans is far above the ten or so that encoders write. Each scan costs a pass over the page.
const maxScans = 100

type component struct {
	id, quant    byte
	across, down int // blocks in one unit of an interleaved scan
}

type decoder struct {
	w, h        int
	components  []component // the luma first
	progressive bool
	interval    int // units between restart markers, or 0
	quant       [4][64]float32
	huffman     [2][4]*table // DC, AC

	across, down int         // the luma's blocks, padded to whole units
	stored       [][64]int16 // a progressive file's coefficients, in zigzag order
	out          *transform
	lumaScans    int
}

// Decode gives the page as it is stored, or nil where image/jpeg must be asked.
// The caller has checked w and h, which the file must have, against its limits.
func Decode(file []byte, w, h int) *raster.Gray {
	d, rest := &decoder{w: w, h: h}, file
	for scans := 0; scans < maxScans; {
		rest = bytes.TrimPrefix(rest, []byte("\xff\xd8"))
		for len(rest) > 2 && rest[0] == 0xff && rest[1] == 0xff {
			rest = rest[1:]
		}
		if len(rest) >= 2 && rest[0] == 0xff && rest[1] == endOfImage {
			return d.page()
		}
		if len(rest) < 4 || rest[0] != 0xff {
			return nil
		}
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			return nil
		}
		content, ok := rest[4:end], false
		if rest = rest[end:]; marker == startOfScan {
			rest, ok = d.scan(content, rest)
			scans++
		} else {
			ok = d.segment(marker, content)
		}
		if !ok {
			return nil
		}
		if !d.progressive && d.lumaScans > 0 {
			return d.page()
		}
	}
	return nil
}

func (d *decoder) segment(marker byte, content []byte) bool {
	switch {
	case marker == baselineFrame || marker == extendedFrame || marker == progressiveFrame:
		d.progressive = marker == progressiveFrame
		return d.frame(content)
	case marker == huffmanTables:
		return d.readHuffman(content)
	case marker <= lastFrame: // lossless, hierarchical and arithmetic coding
		return false
	case marker == quantTables:
		return d.readQuant(content)
	case marker == restartInterval && len(content) == 2:
		d.interval = int(binary.BigEndian.Uint16(content))
	case marker == adobeSegment && len(content) >= 12 && bytes.HasPrefix(content, []byte("Adobe")):
		const yCbCr = 1
		return content[11] == yCbCr
	}
	return true
}

func (d *decoder) frame(content []byte) bool {
	if d.components != nil || len(content) < 6 || content[0] != 8 ||
		int(binary.BigEndian.Uint16(content[1:])) != d.h || int(binary.BigEndian.Uint16(content[3:])) != d.w {
		return false
	}
	count := int(content[5])
	if count != 1 && count != 3 || len(content) != 6+3*count || content[6] == 'R' {
		return false
	}
	for entry := content[6:]; len(entry) > 0; entry = entry[3:] {
		c := component{id: entry[0], quant: entry[2], across: int(entry[1] >> 4), down: int(entry[1] & 15)}
		if count == 1 {
			c.across, c.down = 1, 1 // A.2.2: whatever the header says
		}
		d.components = append(d.components, c)
		luma := d.components[0]
		if c.quant > 3 || min(c.across, c.down) < 1 || max(c.across, c.down) > 4 || c.across > luma.across || c.down > luma.down {
			return false
		}
	}
	luma := d.components[0]
	d.across, d.down = ceilDiv(d.w, 8*luma.across)*luma.across, ceilDiv(d.h, 8*luma.down)*luma.down
	return true
}

func (d *decoder) readQuant(content []byte) bool {
	for len(content) > 0 {
		width, slot := 1+int(content[0]>>4), content[0]&15
		if width > 2 || slot > 3 || len(content) < 1+64*width {
			return false
		}
		for k := range 64 {
			step := float32(content[1+k*width])
			if width == 2 {
				step = 256*step + float32(content[2+2*k])
			}
			d.quant[slot][k] = step
		}
		content = content[1+64*width:]
	}
	return true
}

func (d *decoder) readHuffman(content []byte) bool {
	for len(content) > 0 {
		class, slot := content[0]>>4, content[0]&15
		if class > 1 || slot > 3 {
			return false
		}
		if d.huffman[class][slot], content = readTable(content[1:]); d.huffman[class][slot] == nil {
			return false
		}
	}
	return true
}

// page finishes the transform and drops the padding of the last blocks.
func (d *decoder) page() *raster.Gray {
	if d.lumaScans == 0 {
		return nil
	}
	for i := range d.stored {
		d.out.addStored(&d.stored[i], i%d.across, i/d.across)
	}
	d.out.flush()
	pix := d.out.pix
	for y := 1; y < d.h && d.w != 8*d.across; y++ {
		copy(pix[y*d.w:][:d.w], pix[y*8*d.across:])
	}
	return &raster.Gray{W: d.w, H: d.h, Pix: pix[:d.w*d.h]}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
