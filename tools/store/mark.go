package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
)

// SealXML ends a document with a comment that holds a mark and a checksum.
func SealXML(document []byte, mark string) []byte {
	return fmt.Appendf(slices.Clip(document), "<!-- %s %08x -->\n", mark, crc32.ChecksumIEEE(document))
}

// Sealed is the Kind of XML files that bear the mark and have not been edited since.
func Sealed(mark string) Kind {
	return func(file []byte) bool {
		return bytes.Equal(file, SealXML(file[:max(0, bytes.LastIndex(file, []byte("<!--")))], mark))
	}
}

// MarkPNG puts a mark in a text chunk after the header.
func MarkPNG(file []byte, mark string) []byte {
	const headerEnd = 33
	text := "Software\x00" + mark
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), "tEXt"+text...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(file[:headerEnd], chunk, file[headerEnd:])
}
