# The tables of docs/papers.md.
PAPERS_EVAL = bin/ductus eval --table --data $(DATA)
WRITER_RECIPES := texture-columns obif-graphemes sift-words surf-words gabor
UBUL_SELECTIONS := 'pca=&kpca=' 'pca=&kpca=genetic' 'kpca=' 'kpca=ica' 'kpca.dimensions=42'
UBUL_CLASSIFIERS := 'nearest=nearest-mean' 'nearest=nearest-mean distance=weighted' 'nearest.k=1' 'nearest.k=5'

.PHONY: papers-table papers-durou papers-ubul papers-scale bench-descriptors

# Without the cache, so that the training times are whole.
papers-table: command
	$(PAPERS_EVAL) --no-cache --benchmark arabic,iam,english,cross-script,khatt,manuscripts,photo,pen \
		$(addprefix --recipe ,$(WRITER_RECIPES))

papers-durou: command
	$(PAPERS_EVAL) --benchmark arabic,khatt --recipe obif-graphemes --vary '' --vary kpca.whiten=0 \
		--vary kpca=isomap --vary kpca=lle --vary kpca=hessian-lle --vary kpca=laplacian --vary kpca= \
		--vary bag-of-words.books=1 --vary bag-of-words.method=kohonen --vary graphemes/= --vary obif/= \
		--vary nearest.distance=manhattan --vary nearest.distance=chi-square

papers-ubul: command
	for classifier in $(UBUL_CLASSIFIERS); do \
		$(PAPERS_EVAL) --benchmark arabic --recipe gabor --set "$$classifier" $(addprefix --vary ,$(UBUL_SELECTIONS)) || exit; \
	done

papers-scale: command
	$(PAPERS_EVAL) --benchmark english,photo --recipe obif-graphemes --vary 'threshold=scale; threshold'

bench-descriptors: $(BENCH)/venv/installed
	go run ./tools/bench/descriptors -python $(BENCH_PYTHON)
