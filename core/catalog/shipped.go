// Package catalog lists the stages that recipes may name. A program links only
// the lists that it calls. The package may import anything in core.
package catalog

import (
	"github.com/ductus-project/ductus/core/augment"
	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/line"
	"github.com/ductus-project/ductus/core/netvlad"
	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/word"
)

// Hand returns the stages that the shipped hand model needs.
func Hand() []stage.Definition {
	return []stage.Definition{
		prepare.EvenLightStage(),
		prepare.ScaleStage(),
		prepare.WritingStage(),
		prepare.UprightStage(),
		prepare.ThresholdStage(),
		prepare.NarrowPenStage(),
		augment.VaryStage(),
		feature.GradientsStage(),
		netvlad.Stage(),
		netvlad.HalvesStage(),
		reduce.LocalPCAStage(),
		feature.LocalNormaliseStage(),
		feature.VLADStage(),
		feature.NormaliseStage(),
	}
}

// Shipped returns the stages that the shipped models need.
func Shipped() []stage.Definition {
	return append(Hand(), line.BaselinesStage(), word.SpellStage())
}
