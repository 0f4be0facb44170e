package batch

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ductus-project/ductus/tools/dataset"
)

func TestEveryPageComesInOrderAndFailuresKeepTheirPlace(t *testing.T) {
	const one, three = "../imagefile/testdata/group4.tif", "../imagefile/testdata/three-pages.tif"
	items := []dataset.Item{{Path: three}, {Path: "absent.png"}, {Path: one}, {Path: three, Page: 2}, {Path: three, Page: 4}}
	want := []string{"0 1 true", "0 2 true", "0 3 true", "1 0 false", "2 1 true", "3 2 true", "4 4 false"}
	for _, jobs := range []int{1, 3} {
		var got []string
		for o := range Items(jobs, items, func(in Input) (any, error) { return in.Decode() }) {
			got = append(got, fmt.Sprint(o.File, o.Page, o.Err == nil))
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %d jobs: %q, want %q", jobs, got, want)
		}
	}
}
