package hand_test

import (
	"fmt"
	"log"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/synth"
)

// Name the writer of a page. The pages here are synthetic; scan.Decode makes one of a PNG or JPEG file.
func Example() {
	recogniser := must(hand.New(must(models.Load("hand"))))
	describe := func(writer, text uint64) hand.Sample {
		return must(recogniser.Describe(synth.NewHand(synth.Latin, writer).Page(1400, 800, text).Image))
	}
	index := must(recogniser.NewIndex([]hand.Known{
		{Writer: "Clerk A", Sample: describe(1, 1)},
		{Writer: "Clerk B", Sample: describe(2, 2)},
	}))
	fmt.Println(index.Identify(describe(2, 3), 1).Matches[0].Writer)
	// Output: Clerk B
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
