package kernel

// AppendExtremes appends the columns of the peaks and pits in the middle one of three
// rows that lie end to end: the values above least that none of their eight neighbours
// exceeds, and those below -least that none falls short of. The outer columns have none.
func AppendExtremes(columns []int32, rows []float32, least float32) []int32 {
	return appendExtremes(columns, rows, 1, least)
}

var appendExtremes = appendExtremesPlain

func appendExtremesPlain(columns []int32, rows []float32, from int, least float32) []int32 {
	w := len(rows) / 3
	for x := from; x < w-1; x++ {
		v := rows[w+x]
		if abs(v) <= least {
			continue
		}
		sign, extreme := pick(v > 0, 1, -1), true
		for _, at := range [...]int{w + x - 1, w + x + 1, x, 2*w + x, x - 1, x + 1, 2*w + x - 1, 2*w + x + 1} {
			if extreme = sign*rows[at] <= sign*v; !extreme {
				break
			}
		}
		if extreme {
			columns = append(columns, int32(x))
		}
	}
	return columns
}
