package main

import (
	"fmt"
	"slices"
)

// simd times each stage of the hand model in the browser, with wasm SIMD and without.
func (b *bench) simd() error {
	pages, err := b.files("icdar2013-wi/images/*_2.png", 10)
	if err != nil {
		return err
	}
	var stages []string
	totals := map[string]map[string]float64{"plain": {}, "simd": {}}
	for _, page := range b.addresses(pages...) {
		for build, total := range totals {
			shortest := map[string]float64{}
			for range b.rounds + 1 { // the first is cold
				var times []struct {
					Stage   string
					Seconds float64
				}
				if err := b.call(&times, "kernels", "stages", build, page); err != nil {
					return err
				}
				for _, t := range times {
					if before, ok := shortest[t.Stage]; !ok || t.Seconds < before {
						shortest[t.Stage] = t.Seconds
					}
					if !slices.Contains(stages, t.Stage) {
						stages = append(stages, t.Stage)
					}
				}
			}
			for stage, seconds := range shortest {
				total[stage] += seconds / float64(len(pages))
				total["All"] += seconds / float64(len(pages))
			}
		}
	}
	fmt.Print("\n| Stage of the hand model, in the browser | Plain, ms | SIMD, ms | Times as fast |\n|---|--:|--:|--:|\n")
	for _, stage := range append(stages, "All") {
		// The browser's clock is too coarse for the ratio of shorter times.
		if plain, simd := totals["plain"][stage], totals["simd"][stage]; plain > 0.002 {
			fmt.Printf("| %s | %.1f | %.1f | %.1f |\n", stage, 1000*plain, 1000*simd, plain/simd)
		}
	}
	return nil
}

func (b *bench) kernels() error {
	if _, err := python("onnx_graphs.py", b.scratch); err != nil {
		return err
	}
	timed := func(peer, job string) contender {
		return contender{peer + " " + job, func() (seconds float64, err error) {
			err = b.call(&seconds, "kernels", "kernel", peer, job)
			return seconds, err
		}}
	}
	names := map[string]string{"onnxruntime": "onnxruntime-web", "opencv": "opencv.js"}
	fmt.Print("\n| Kernel, in the browser | Ours, ms | Peer | Peer, ms | Times as fast |\n|---|--:|---|--:|--:|\n")
	for _, k := range []struct{ job, peer, title string }{
		{"product", "onnxruntime", "Product of two 512×512 matrices"},
		{"convolution", "onnxruntime", "3×3 convolution of 96×96×32"},
		{"blur", "opencv", "Gaussian blur of 4 megapixels, σ 4"},
		{"resize", "opencv", "Shrinking 4 megapixels by 0.6"},
		{"bilateral", "opencv", "Bilateral filter of 4 megapixels, 5 px wide"},
	} {
		s, err := b.best(timed("ductus", k.job), timed(k.peer, k.job))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f | %s | %.1f | %.2f |\n", k.title, 1000*s[0], names[k.peer], 1000*s[1], s[1]/s[0])
	}
	return nil
}
