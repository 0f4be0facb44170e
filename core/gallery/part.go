package gallery

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

const maxPartBytes = 64 << 20

// ErrDamaged is wrapped by every error for a gallery whose bytes are not as they were written.
var ErrDamaged = errors.New("the gallery is damaged")

// A Part is a run of bytes that stays in its file until it is asked for.
type Part struct {
	from         io.ReaderAt
	offset, size int64
	checksum     uint32
}

// NewPart makes a part of bytes in memory, which it keeps.
func NewPart(content []byte) Part {
	return Part{from: bytes.NewReader(content), size: int64(len(content)), checksum: crc32.ChecksumIEEE(content)}
}

// Bytes reads the part and checks it.
func (p Part) Bytes() ([]byte, error) {
	content := make([]byte, p.size)
	if p.size > 0 {
		if n, err := p.from.ReadAt(content, p.offset); n < len(content) {
			return nil, fmt.Errorf("cannot read the gallery: %w", err)
		}
	}
	if crc32.ChecksumIEEE(content) != p.checksum {
		return nil, fmt.Errorf("%w: a checksum does not match", ErrDamaged)
	}
	return content, nil
}
