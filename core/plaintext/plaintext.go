// Package plaintext reads text files as editors and spreadsheets save them.
// It imports nothing of Ductus.
package plaintext

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file in UTF-8, or in UTF-16 with a byte order mark, without
// the mark and with "\n" ending its lines. Bytes of another encoding are left as they are.
func Decode(file []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(file))
	if err != nil || strings.Contains(text, "\x00") {
		return "", errors.New("it is not UTF-8 text: save it as plain text with the encoding UTF-8")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}
