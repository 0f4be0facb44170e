# The word model trains on fonts and a word list from npm's and Debian's packages.
WORD_MATERIAL ?= .cache/words
WORD_TWIN ?= models/twins/words.safetensors
WORD_MODEL ?= models/words.safetensors
# Such as --limit 10s, for a trial.
WORD_FLAGS ?=
WORD_NPM := $(addprefix @fontsource/,$(addsuffix @5.3.0,amiri aref-ruqaa harmattan katibeh lateef lemonada \
	marhey markazi-text mirza noto-nastaliq-urdu playpen-sans-arabic rakkas scheherazade-new))
WORD_DEBIAN := fonts-arabeyes fonts-farsiweb fonts-freefarsi fonts-hosny-thabit fonts-kacst fonts-kacst-one \
	fonts-sil-alkalami hunspell-ar

.PHONY: model-words eval-words

$(WORD_MATERIAL)/ar.dic:
	mkdir -p $(@D)/packages
	cd $(@D)/packages && npm pack --silent $(WORD_NPM) && apt-get download $(WORD_DEBIAN)
	for p in $(@D)/packages/*.tgz; do tar xzf $$p -C $(@D) --strip-components=2 --wildcards '*-arabic-[34]00-normal.woff' || exit; done
	for p in $(@D)/packages/*.deb; do dpkg-deb -x $$p $(@D)/packages || exit; done
	find $(@D)/packages -name '*.ttf' -exec cp {} $(@D) \;
	cp $(@D)/packages/usr/share/hunspell/ar.dic $@

model-words: $(WORD_MATERIAL)/ar.dic
	go run ./tools/trainwords --data $(DATA) --material $(WORD_MATERIAL) --twin $(WORD_TWIN) --out $(WORD_MODEL) $(WORD_FLAGS)

eval-words: command $(WORD_MATERIAL)/ar.dic
	bin/ductus eval reading --data $(DATA) --material $(WORD_MATERIAL) --model $(WORD_TWIN)
