package luma

import "slices"

// A member is a component as one scan codes it.
type member struct {
	component
	dc, ac *table
	isLuma bool
}

// A pass is the reading of one scan.
type pass struct {
	*reader
	members     []member
	first, last int   // the coefficients that it codes, in zigzag order
	refines     bool  // it adds one bit to what earlier scans gave
	shift       uint8 // the lowest bit that it gives
	predicted   int32 // the luma's last DC value
	emptyBlocks int   // still to come in a run of blocks with nothing new
}

// scan reads one scan, and gives what follows it. One of colour alone is passed over.
func (d *decoder) scan(header, rest []byte) (after []byte, ok bool) {
	p := d.newPass(header)
	if p == nil {
		return nil, false
	}
	end := codedLength(rest)
	coded, after := rest[:end], rest[end:]
	if !p.members[0].isLuma {
		return after, true
	}
	if d.lumaScans++; d.out == nil {
		if 8*len(coded) < ceilDiv(d.w, 8)*ceilDiv(d.h, 8) { // every block takes a bit: this cannot fill the page
			return nil, false
		}
		d.out = newTransform(d.across, d.down, &d.quant[d.components[0].quant])
		if d.progressive {
			d.stored = make([][64]int16, d.across*d.down)
		}
	}
	p.reader = newReader(coded)
	return after, d.readUnits(p)
}

func (d *decoder) newPass(header []byte) *pass {
	if len(header) < 6 || len(header) != 4+2*int(header[0]) {
		return nil
	}
	selection := header[len(header)-3:]
	p := &pass{last: 63}
	if d.progressive {
		p.first, p.last, p.refines, p.shift = int(selection[0]), int(selection[1]), selection[2]>>4 != 0, selection[2]&15
		if p.first > p.last || p.last > 63 || p.first == 0 && p.last != 0 || p.first > 0 && header[0] != 1 || p.shift > 13 {
			return nil
		}
	}
	previous := -1
	for entry := header[1 : len(header)-3]; len(entry) > 0; entry = entry[2:] {
		i := slices.IndexFunc(d.components, func(c component) bool { return c.id == entry[0] })
		if i <= previous || entry[1]>>4 > 3 || entry[1]&15 > 3 {
			return nil
		}
		m := member{d.components[i], d.huffman[0][entry[1]>>4], d.huffman[1][entry[1]&15], i == 0}
		if p.first == 0 && !p.refines && m.dc == nil || p.last > 0 && m.ac == nil {
			return nil
		}
		p.members, previous = append(p.members, m), i
	}
	return p
}

// readUnits walks the minimum coded units (A.2). In a scan of one component a unit is a block.
func (d *decoder) readUnits(p *pass) bool {
	luma := &p.members[0]
	across, down := d.across/luma.across, d.down/luma.down
	if len(p.members) == 1 {
		luma.across, luma.down, across, down = 1, 1, ceilDiv(d.w, 8), ceilDiv(d.h, 8)
	}
	untilRestart := d.interval
	for row := range down {
		for column := range across {
			if untilRestart--; d.interval > 0 && untilRestart < 0 {
				if p.predicted, p.emptyBlocks, untilRestart = 0, 0, d.interval-1; !p.restart() {
					return false
				}
			}
			for i := range p.members {
				m := &p.members[i]
				for y := range m.down {
					for x := range m.across {
						if d.readBlock(p, m, column*m.across+x, row*m.down+y); !p.sound() {
							return false
						}
					}
				}
			}
		}
	}
	return true
}

func (d *decoder) readBlock(p *pass, m *member, x, y int) {
	switch {
	case !m.isLuma && p.refines:
		p.at++
	case !m.isLuma:
		if p.difference(m.dc); !d.progressive {
			p.skipAC(m.ac)
		}
	case !d.progressive:
		p.predicted += p.difference(m.dc)
		p.sequential(m.ac, d.out.add(x, y), &d.out.steps)
	case p.first == 0 && p.refines:
		d.stored[y*d.across+x][0] |= int16(p.bits(1)) << p.shift
	case p.first == 0:
		p.predicted += p.difference(m.dc)
		d.stored[y*d.across+x][0] = int16(p.predicted) << p.shift
	case p.refines:
		p.refineAC(m.ac, &d.stored[y*d.across+x])
	default:
		p.firstAC(m.ac, &d.stored[y*d.across+x])
	}
}

// difference reads a DC value, which is coded as a change from the one before.
func (p *pass) difference(dc *table) int32 {
	w := window(p.data, p.at)
	e := dc.find(w)
	if p.at += int(e.total); e.run != 0 {
		p.damaged = true
	}
	if e.size == 0 {
		return 0
	}
	return e.value(w)
}

// sixteenZeros is the run of the one symbol without a value that does not end a block.
const sixteenZeros = 15

// sequential reads a block of a baseline file straight into the transform (F.2.2).
func (p *pass) sequential(ac *table, block *slot, steps *[64]step) {
	block[0] = float32(p.predicted) * steps[0].scale
	data, at := p.data, p.at
	for k := 1; k < 64; k++ {
		w := window(data, at)
		e := ac.find(w)
		at += int(e.total)
		k += int(e.run)
		if e.size == 0 {
			if e.run != sixteenZeros {
				break
			}
			continue
		}
		if k > 63 {
			p.damaged = true
			break
		}
		block[steps[k].place] = float32(e.value(w)) * steps[k].scale
	}
	p.at = at
}

func (p *pass) skipAC(ac *table) {
	data, at := p.data, p.at
	for k := 1; k < 64; k++ {
		e := ac.find(window(data, at))
		at += int(e.total)
		if k += int(e.run); e.size == 0 && e.run != sixteenZeros {
			break
		}
		p.damaged = p.damaged || k > 63
	}
	p.at = at
}

// firstAC reads the high bits of a band of coefficients (G.1.2.2).
func (p *pass) firstAC(ac *table, block *[64]int16) {
	if p.emptyBlocks > 0 {
		p.emptyBlocks--
		return
	}
	for k := p.first; k <= p.last; k++ {
		w := window(p.data, p.at)
		e := ac.find(w)
		p.at += int(e.total)
		switch k += int(e.run); {
		case e.size == 0 && e.run != sixteenZeros:
			p.emptyBlocks = 1<<e.run + p.bits(e.run) - 1
			return
		case k > p.last:
			p.damaged = true
		case e.size != 0:
			block[k] = int16(e.value(w)) << p.shift
		}
	}
}

// refineAC reads one more bit of a band (G.1.2.3). Runs count only the coefficients that are
// still zero; each of the others that is passed takes a correction bit.
func (p *pass) refineAC(ac *table, block *[64]int16) {
	k := p.first
	for ; p.emptyBlocks == 0 && k <= p.last; k++ {
		w := window(p.data, p.at)
		e := ac.find(w)
		if p.at += int(e.total); e.size == 0 && e.run != sixteenZeros {
			p.emptyBlocks = 1<<e.run + p.bits(e.run)
			break
		}
		if k = p.correct(block, k, int(e.run)); k > p.last || e.size > 1 {
			p.damaged = true
			return
		}
		if e.size == 1 {
			block[k] = int16(e.value(w)) << p.shift
		}
	}
	if p.emptyBlocks > 0 {
		p.correct(block, k, len(block))
		p.emptyBlocks--
	}
}

// correct goes from coefficient k past so many zeros, and stops on the next zero.
func (p *pass) correct(block *[64]int16, k, zeros int) int {
	data, at, bit := p.data, p.at, int16(1)<<p.shift
	for ; k <= p.last; k++ {
		value := block[k&63]
		if value == 0 {
			if zeros--; zeros < 0 {
				break
			}
			continue
		}
		set := int16(data[at>>3] >> (7 - at&7) & 1)
		block[k&63] = value + set*bit*(value>>15|1) // away from zero
		at++
	}
	p.at = at
	return k
}
