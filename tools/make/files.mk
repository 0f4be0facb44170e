# Images, galleries and limits: their benchmarks and fuzzing.

FUZZ_TIME ?= 30s

.PHONY: bench-variants bench-limits bench-decoding fuzz

# Needs ImageMagick, for the lossy formats that Go cannot write.
bench-variants:
	go run ./tools/bench/variants -set $(DATA)/icdar2013-wi

bench-limits: command
	go run ./tools/bench/limits

bench-decoding:
	go test -run '^$$' -bench Decode -cpu 1 ./core/scan
	$(WASM) go test -exec "'$(CURDIR)/tools/wasmpack/exec'" -run '^$$' -bench Decode ./core/scan

# Every fuzz target in turn. `make test` runs only their seeds.
fuzz:
	grep -ro --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' core models tools | while IFS=': ' read -r file _ name; do \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 1x "./$$(dirname "$$file")" || exit; done
