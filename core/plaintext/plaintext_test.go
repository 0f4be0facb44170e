package plaintext_test

import (
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/plaintext"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for name, file := range map[string]string{
		"clean":       "a\nب\n",
		"Windows":     "\xef\xbb\xbfa\r\nب\r\n",
		"classic Mac": "a\rب\r",
		"UTF-16 LE":   "\xff\xfea\x00\r\x00\n\x00\x28\x06\n\x00",
		"UTF-16 BE":   "\xfe\xff\x00a\x00\n\x06\x28\x00\n",
	} {
		if text, err := plaintext.Decode([]byte(file)); text != "a\nب\n" || err != nil {
			t.Errorf("%s gives %q, %v", name, text, err)
		}
	}
}

func TestUTF16WithoutItsMarkIsRefused(t *testing.T) {
	if _, err := plaintext.Decode([]byte("a\x00\n\x00")); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("got %v", err)
	}
}
