package catalog

import (
	"github.com/ductus-project/ductus/core/align"
	"github.com/ductus-project/ductus/core/classify"
	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/pretrained"
	"github.com/ductus-project/ductus/core/stage"
)

// shapes returns the stages of the recipes that classify a whole shape, such as a word or an ear.
func shapes() []stage.Definition {
	return []stage.Definition{
		prepare.FrameStage(),
		prepare.BlurStage(),
		align.LandmarksStage(),
		align.Stage(),
		feature.OneSideStage(),
		feature.ScalesStage(),
		feature.PyramidStage(),
		feature.CodePyramidStage(),
		feature.LPQStage(),
		feature.BSIFStage(),
		feature.FilterMapsStage(),
		feature.LBPCodesStage(),
		feature.BlockHistogramsStage(),
		feature.TiedRankStage(),
		feature.HOGStage(),
		feature.MomentsStage(),
		feature.OutlineStatisticsStage(),
		pretrained.CNNStage(),
		classify.LDAStage(),
		classify.NaiveBayesStage(),
		classify.MLPStage(),
		classify.SoftmaxStage(),
		classify.ScoreSoftmaxStage(),
		classify.ELMStage(),
		classify.CombinerStage(),
		classify.VoteRulesStage(),
		classify.BestRulesStage(),
	}
}
