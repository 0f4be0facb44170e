# The speed benchmarks. `make bench PARTS='writers simd'` runs only those parts.

BENCH := .cache/bench
BENCH_PYTHON := $(BENCH)/venv/bin/python
PARTS ?= writers simd memory photo lines words kernels features
# Such as -rounds 5, or -cpu on a busy machine.
BENCH_FLAGS ?=

.PHONY: bench bench-programs

bench: build bench-programs $(BENCH)/venv/installed $(BENCH)/node_modules
	$(BENCH)/bench -data '$(DATA)' $(BENCH_FLAGS) $(PARTS)

bench-programs:
	go build -o $(BENCH)/bench ./tools/bench
	$(WASM) go build -o $(BENCH)/simd.wasm ./tools/bench/inwasm
	GOEXPERIMENT=nojsonv2 $(WASM) go build -o $(BENCH)/plain.wasm ./tools/bench/inwasm
	go run ./tools/wasmpack $(BENCH)/simd.wasm $(BENCH)/plain.wasm
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" $(BENCH)/

$(BENCH)/venv/installed: tools/bench/peers/requirements.txt
	python3 -m venv $(@D)
	$(BENCH_PYTHON) -m pip install --quiet -r $<
	touch $@

$(BENCH)/node_modules: tools/bench/peers/package.json
	mkdir -p $(BENCH)
	cp $< $(BENCH)/
	cd $(BENCH) && npm install --ignore-scripts --no-audit --no-fund --no-package-lock
	touch $@
