//go:build js

// Command full is the module that a worker loads when the main one lacks a job, a stage or a decoder.
package main

import (
	"github.com/ductus-project/ductus/wasm/extra"
	"github.com/ductus-project/ductus/wasm/worker"
)

func main() { worker.Serve(extra.Engine()) }
