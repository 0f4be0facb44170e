package stage

// Bytes is about how much memory a value holds. A kind of value from another package says so
// through a method of this name.
func Bytes(v Value) int {
	const overhead, float, point, run = 128, 4, 8, 12
	size := overhead
	switch v := v.(type) {
	case Parts:
		for _, part := range v {
			size += Bytes(part)
		}
	case Image:
		size += len(v.Pix)
		if v.ink != nil {
			size += len(v.Pix) + run*len(v.ink.runs)
		}
	case Descriptors:
		size += float*len(v.Data) + point*len(v.At)
	case Sequence:
		size += float * len(v.Data)
	case Vector:
		size += float * len(v)
	case Scores:
		size += float * len(v)
	case interface{ Bytes() int }:
		size += v.Bytes()
	}
	return size
}
