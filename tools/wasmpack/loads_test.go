package main

import (
	"bytes"
	"testing"
)

func TestLoadsTakeTheirOffsetsAndSplats(t *testing.T) {
	const get, addWrap = "\x20\x02", "\x7c\xa7"
	for code, want := range map[string]string{
		get + "\x42\x08" + addWrap + "\x2a\x02\x04\xfd\x13": get + "\xa7\xfd\x09\x02\x0c",         // 8 + 4, and a splat
		get + "\x42\x80\x01" + addWrap + "\xfd\x00\x04\x00": get + "\xa7\xfd\x00\x04\x80\x01",     // a vector at 128
		get + "\x42\x7c" + addWrap + "\x2a\x02\x00":         get + "\x42\x7c\x7c\xa7\x2a\x02\x00", // -4 is no offset
	} {
		var p piece
		for in := bytes.NewBufferString(code); in.Len() > 0; {
			p.add(step{instruction: nextInstruction(in)})
		}
		var got []byte
		for _, s := range p.steps {
			got = append(got, s.instruction...)
		}
		if string(got) != want {
			t.Errorf("% x became % x, want % x", code, got, want)
		}
	}
}
