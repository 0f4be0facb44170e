package inspect

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/ductus-project/ductus/core/quote"
)

// Every file of WriteCSV begins with CSVMark, and every one of WriteNPY holds
// NPYMark, which NumPy reads as its own and never writes so tightly.
const (
	CSVMark = "path,page,part,v0"
	NPYMark = "{'descr':'<f4','fortran_order':False,"
)

// A Row is one feature vector, and where it came from.
type Row struct {
	Path string
	// Page counts from 1, as does Part where a page gives several vectors.
	Page, Part int
	Values     []float32
}

// WriteCSV writes a header, then each row's path, page, part and values.
func WriteCSV(w io.Writer, rows []Row) error {
	width, err := widthOf(rows)
	if err != nil {
		return err
	}
	record := []string{"path", "page", "part"}
	for i := range width {
		record = append(record, "v"+strconv.Itoa(i))
	}
	out := csv.NewWriter(w)
	if err := out.Write(record); err != nil {
		return err
	}
	for _, row := range rows {
		record = append(record[:0], quote.Cell(row.Path), strconv.Itoa(row.Page), strconv.Itoa(row.Part))
		for _, v := range row.Values {
			record = append(record, strconv.FormatFloat(float64(v), 'g', -1, 32))
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteNPY writes the rows' values as one float32 array in NumPy's format 1.0.
func WriteNPY(w io.Writer, rows []Row) error {
	width, err := widthOf(rows)
	if err != nil {
		return err
	}
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Appendf(nil, "%s'shape':(%d,%d)}", NPYMark, len(rows), width)
	header = append(header, bytes.Repeat([]byte{' '}, alignment-1-(len(magic)+2+len(header))%alignment)...)
	start := binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header)+1))
	if _, err := fmt.Fprintf(w, "%s%s\n", start, header); err != nil {
		return err
	}
	for _, row := range rows {
		if err := binary.Write(w, binary.LittleEndian, row.Values); err != nil {
			return err
		}
	}
	return nil
}

func widthOf(rows []Row) (int, error) {
	width := 0
	for i, row := range rows {
		if i > 0 && len(row.Values) != width {
			return 0, fmt.Errorf("the vectors differ in length (%d and %d), so they make no table", width, len(row.Values))
		}
		width = len(row.Values)
	}
	return width, nil
}
