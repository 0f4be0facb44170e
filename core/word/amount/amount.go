// Package amount is the grammar of sums of money written out in Arabic, as on a
// cheque: a vocabulary, and a machine that takes one word at a time and keeps
// the value. It is strict about order and about و, since a looser grammar would
// give a value to more misreadings, and lax about gender and case, as writers are.
//
// It imports nothing else of the project.
package amount

// Sum is an amount as far as it has been read. The zero Sum is before the first word.
type Sum struct {
	last      role // of the last word
	needsNoun bool // the last word was a construct

	total     int64 // of the groups that a scale has closed
	group     int64 // below a thousand, and still open
	lastScale int64

	named bool  // the currency is read, so numbers now count coins
	whole int64 // how many of the currency
	fils  int64 // how many fils make one of it
	bare  bool  // the currency came with no number, so واحد may follow
	coins int64 // thousandths of the currency
}

// Then returns the sum after one more word, and whether the word may come there.
func (s Sum) Then(w Word) (Sum, bool) {
	if s.needsNoun && w.role != scale && w.role != currency {
		return s, false
	}
	accusative := w.counted && s.group > 0 // as in خمسون ألفا
	var ok bool
	switch w.role {
	case opening:
		ok = s.unbegun()
	case only:
		ok = s.last <= opening || s.last != only && s.finished()
	case not:
		ok = s.last != other && s.finished()
	case other:
		ok = s.last == not
	case and:
		ok = s.afterNumber() || s.last == currency || s.last == country
	case country:
		ok = s.last == currency
	case scale:
		ok = s.multiply(w)
	case currency:
		ok = s.name(w)
	case coin:
		ok = s.divide(w)
	default:
		if s.bare && w.value == 1 && (s.last == currency || s.last == country) {
			s.bare, s.last = false, country
			return s, true
		}
		ok = s.count(w)
	}
	s.last, s.needsNoun = w.role, w.construct && !accusative
	return s, ok
}

// Value returns the amount, and whether the words so far are a whole amount.
func (s Sum) Value() (float64, bool) {
	return float64(1000*(s.whole+s.total+s.group)+s.coins) / 1000, s.finished()
}

func (s Sum) unbegun() bool { return s.whole+s.total+s.group == 0 }

func (s Sum) afterNumber() bool { return unit <= s.last && s.last <= scale }

func (s Sum) finished() bool {
	coinsUnnamed := s.named && s.group > 0
	return !s.unbegun() && !coinsUnnamed && !s.needsNoun && s.last != and && s.last != not
}

// count adds a number to the open group: hundreds, then units, then tens.
func (s *Sum) count(w Word) bool {
	below := s.group % 100
	joined := s.unbegun() || s.last == and
	s.group += w.value
	switch w.role {
	case hundreds:
		return joined && s.group == w.value
	case ten:
		return joined && below == 0 || s.last == unit
	case tens:
		return joined && below < 10
	default:
		return joined && below == 0
	}
}

// multiply closes the open group with a scale, which must be below the one before.
func (s *Sum) multiply(w Word) bool {
	// The plural belongs to three to ten, which tells ثلاثة آلاف from ثلاثمئة ألف.
	agrees := w.alone > 0 || 3 <= s.group%100 && s.group%100 <= 10
	count, ok := s.group, w.counted && s.afterNumber() && agrees
	if count == 0 {
		count, ok = w.alone, w.alone > 0 && (s.unbegun() || s.last == and)
	}
	// مائة ألف وخمسون ألفا repeats its scale for what is below the hundreds.
	repeats := w.value == s.lastScale && count < 100 && s.total/w.value%100 == 0
	ok = ok && !s.named && (s.lastScale == 0 || w.value < s.lastScale || repeats)
	s.total, s.group, s.lastScale = s.total+count*w.value, 0, w.value
	return ok
}

func (s *Sum) name(w Word) bool {
	count, ok := s.total+s.group, w.counted && s.afterNumber()
	if s.unbegun() {
		count, ok = w.alone, w.alone > 0
		s.bare = w.alone == 1
	}
	ok = ok && !s.named
	s.named, s.whole, s.fils, s.total, s.group = true, count, w.value, 0, 0
	return ok
}

func (s *Sum) divide(w Word) bool {
	parts := w.value
	if parts == 0 {
		parts = s.fils
	}
	if !s.named || !s.afterNumber() || s.group >= parts {
		return false
	}
	s.coins, s.group = s.group*1000/parts, 0
	return true
}
