HAND_SETS := $(foreach set,ahawp-paragraphs csafe poilus-wills manuscript-hands,$(DATA)/$(set)/labels.csv)

.PHONY: model-hand
model-hand: command
	mkdir -p .cache/models
	bin/ductus train --recipe hand --label writer --out .cache/models/hand.safetensors $(HAND_SETS)
	bin/ductus quantize --out models/hand.safetensors .cache/models/hand.safetensors
