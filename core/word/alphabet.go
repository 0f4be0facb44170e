package word

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A class is one output of the net: CTC's blank, a space or a letter.
type class = uint8

const (
	blank class = iota
	space
)

// alphabet gives each class its character. Saved models depend on the order.
var alphabet = []rune("_ ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي")

// Classes is the number of outputs that a spelling net has at each step.
const Classes = 38

// borrowed gives the Arabic letters that those of other languages are read as.
var borrowed = strings.NewReplacer(
	"ی\u0654", "ئ", "ى\u0654", "ئ",
	"ی", "ي", "ے", "ي", "ې", "ي", "ک", "ك", "ڪ", "ك", "گ", "ك", "ڭ", "ك", "ٱ", "ا", "ٲ", "أ", "ٳ", "إ",
	"ہ", "ه", "ھ", "ه", "ە", "ه", "ۀ", "ه", "ۃ", "ة", "پ", "ب", "چ", "ج", "ژ", "ز",
	"ڤ", "ف", "ڢ", "ف", "ڥ", "ف", "ڧ", "ق", "ڨ", "ق", "ں", "ن", "ٹ", "ت", "ڈ", "د", "ڑ", "ر",
)

// Letters returns text as the reader spells it: plain Arabic letters, with
// single spaces between words. Vowel marks, tatweel and invisible characters
// go, presentation forms and Persian letters become plain ones, and anything
// else, such as a digit or a comma, parts words.
func Letters(text string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case 'ء' <= r && r <= 'غ' || 'ف' <= r && r <= 'ي':
			return r
		case r == 'ـ' || unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		}
		return ' '
	}, borrowed.Replace(norm.NFKC.String(text)))
	return strings.Join(strings.Fields(plain), " ")
}

// classesOf returns the classes of text that Letters has made.
func classesOf(letters string) []class {
	classes := make([]class, 0, len(letters)/2)
	for _, r := range letters {
		switch {
		case r == ' ':
			classes = append(classes, space)
		case r <= 'غ':
			classes = append(classes, 2+class(r-'ء'))
		default:
			classes = append(classes, 28+class(r-'ف'))
		}
	}
	return classes
}

func textOf(classes []class) string {
	var text strings.Builder
	for _, c := range classes {
		text.WriteRune(alphabet[c])
	}
	return text.String()
}
