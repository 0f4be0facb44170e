# The tables of docs/words-and-ears.md.

SHAPES := .cache/models/shapes
SHAPES_EVAL := bin/ductus eval --table --no-cache --data $(DATA)
LPQ_ONLY := --recipe gfipml --set bsif13/= --set bsif15/= --set bsif17/=
# The model.safetensors of timm/resnet18.a1_in1k and of timm/resnet50.a1_in1k, from a model hub.
RESNET18 ?= resnet18.safetensors
RESNET50 ?= resnet50.safetensors

.PHONY: shapes-words shapes-pyramids shapes-ears shapes-alignment shapes-cnn

shapes-words: command
	$(SHAPES_EVAL) --benchmark seen-words --recipe moments --recipe gfipml

shapes-pyramids: command
	$(SHAPES_EVAL) --benchmark seen-words $(LPQ_ONLY) --vary pyramid.scheme=ml --vary pyramid.scheme=pml --vary pyramid.scheme=gfipml

shapes-ears: command
	$(SHAPES_EVAL) --benchmark ears --recipe tr-icanet --recipe tr-pcanet --vary '' --vary tied-rank=normalise
	$(SHAPES_EVAL) --benchmark ears --recipe tr-icanet --set block-histograms.step=22 --vary one-side= \
		$(foreach n,5 7 9 11 13,--vary 'bsif.size=$(n)&bsif.filters=$(n)')

shapes-alignment: command
	mkdir -p $(SHAPES)
	bin/ductus train --recipe ear-landmarks --label split --out $(SHAPES)/landmarks.safetensors $(DATA)/ear-landmarks
	$(SHAPES_EVAL) --benchmark ears --recipe tr-icanet --weights $(SHAPES)/landmarks.safetensors --vary '' --vary frame=align
	go test ./core/align -run '^$$' -bench EarsKeptOut -benchtime 1x

shapes-cnn: command
	mkdir -p $(SHAPES)
	bin/ductus import --out $(SHAPES)/resnet18.safetensors $(RESNET18)
	bin/ductus import --out $(SHAPES)/resnet50.safetensors $(RESNET50)
	$(SHAPES_EVAL) --benchmark ears --recipe ear-fusion --weights $(SHAPES)/resnet18.safetensors --weights $(SHAPES)/resnet50.safetensors
	$(SHAPES_EVAL) --benchmark arabic,iam --recipe cnn-features --weights $(SHAPES)/resnet18.safetensors
