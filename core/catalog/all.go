package catalog

import (
	"github.com/ductus-project/ductus/core/classify"
	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/line"
	"github.com/ductus-project/ductus/core/netvlad"
	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// All returns every stage.
func All() []stage.Definition {
	return append(append(Shipped(), shapes()...),
		line.SeamLinesStage(),
		prepare.RemoveGridStage(),
		prepare.RemoveSpecksStage(),
		prepare.TextureStage(),
		prepare.BlocksStage(),
		feature.LBPStage(),
		feature.OBIFStage(),
		feature.GaborStage(),
		feature.GraphemesStage(),
		feature.SIFTStage(),
		feature.SURFStage(),
		feature.BagOfWordsStage(),
		feature.WeighStage(),
		prepare.ScaleStage(),
		netvlad.Stage(),
		reduce.LocalPCAStage(),
		feature.LocalNormaliseStage(),
		feature.VLADStage(),
		feature.NormaliseStage(),
		feature.ConcatStage(),
		reduce.PCAStage(),
		reduce.StandardiseStage(),
		reduce.KPCAStage(),
		reduce.ICAStage(),
		reduce.IsomapStage(),
		reduce.LLEStage(),
		reduce.HessianLLEStage(),
		reduce.LaplacianStage(),
		reduce.GeneticStage(),
		classify.NearestStage(),
		classify.NearestMeanStage(),
		classify.SVMStage(),
		classify.FuseStage(),
	)
}
