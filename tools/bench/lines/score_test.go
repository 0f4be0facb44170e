package main

import "testing"

func TestEachKindOfLineIsCounted(t *testing.T) {
	main := []polyline{{10i, 100 + 10i}, {30i, 100 + 30i}, {50i, 100 + 50i}}
	note := polyline{200 + 10i, 240 + 10i}
	var got tally
	got.add(main, []polyline{note}, []polyline{
		{5 + 18i, 95 + 18i}, // near enough
		{30i, 40 + 30i},     // too short
		note,
		{300i, 100 + 300i}, // far below the text
	})
	if want := (tally{matched: 1, missed: 2, wrong: 1, strays: 1}); got != want || got.f1() != 40 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
