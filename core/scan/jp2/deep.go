package jp2

import (
	"encoding/binary"
	"slices"

	"github.com/ductus-project/ductus/core/scan"
)

// Scanners store 10, 12 or 14 bits in 16 without scaling them, and PDFium gives only the top 8
// of the 16. The file is then decoded again, changed so that the library itself scales it.

// Offsets in a codestream's SIZ segment.
const (
	componentCount = 40
	firstDepth     = 42 // each component has three bytes, the first of them its depth less 1
)

// paletteBits is the depth of the largest palette that JP2 allows.
const paletteBits = 10

// bitsInUse judges a 16-bit file by the lightest of its top 8 bits, which were rounded.
func bitsInUse(lightest uint8) int { return scan.BitsInUse(uint16(max(int(lightest)<<8-1, 0))) }

// scaled gives a JP2 file that shows the low bits of a 16-bit codestream as 8-bit grey.
// It uses up the codestream.
func scaled(codestream []byte, w, h, bits int) []byte {
	dropped := max(bits-paletteBits, 0)
	lowerDepth(codestream, byte(dropped))
	palette := []byte{1 << paletteBits >> 8, 0, 1, 7} // the entries, and one column of 8 bits
	for index := range 1 << paletteBits {
		palette = append(palette, uint8(min(index>>(bits-dropped-8), 255)))
	}
	be := binary.BigEndian
	box := func(name string, content ...[]byte) []byte {
		all := slices.Concat(content...)
		return slices.Concat(be.AppendUint32(nil, uint32(8+len(all))), []byte(name), all)
	}
	const wavelets, grey = 7, 17
	return slices.Concat(
		box("jP  ", []byte("\r\n\x87\n")),
		box("ftyp", []byte("jp2 \x00\x00\x00\x00jp2 ")),
		box("jp2h",
			box("ihdr", be.AppendUint32(be.AppendUint32(nil, uint32(h)), uint32(w)), codestream[componentCount:firstDepth+1], []byte{wavelets, 0, 0}),
			box("colr", []byte{1, 0, 0, 0, 0, 0, grey}),
			box("pclr", palette),
			box("cmap", []byte{0, 0, 1, 0})), // the first component goes through the palette
		box("jp2c", codestream))
}

// lowerDepth changes the main header (ITU-T T.800, A.5 and A.6) so that every sample loses its
// lowest bits, and the first component stays the brightness.
func lowerDepth(codestream []byte, bits byte) {
	const size, codingStyle, steps, stepsOfComponent, tile = 0x51, 0x52, 0x5c, 0x5d, 0x90
	for rest := codestream[2:]; len(rest) >= 4 && rest[1] != tile; {
		end := min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))
		marker, segment := rest[1], rest[min(4, end):end]
		rest = rest[end:]
		if marker == stepsOfComponent && len(segment) > 0 {
			marker, segment = steps, segment[1:]
		}
		switch {
		case marker == size:
			for i := firstDepth - 6; i < len(segment); i += 3 {
				segment[i] -= bits
			}
		case marker == codingStyle && len(segment) > 4:
			segment[4] = 0 // no transform back to red, green and blue
		case marker == steps && len(segment) > 0 && segment[0]&31 == 0:
			// A lossy file's steps follow its depth. A lossless one has only each band's count of bits.
			for i := range segment[1:] {
				segment[1+i] -= bits << 3
			}
		}
	}
}
