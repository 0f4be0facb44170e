// Command wasmpack makes Go's wasm modules faster and smaller, in place, and
// changes nothing of what they compute. It gives each function real branches and
// loops, and joins the data segments. It imports nothing of the project.
package main

import (
	"bytes"
	"flag"
	"log"
	"os"
	"slices"
)

func main() {
	strip := flag.Bool("strip", false, "also clear the tables that give a stack trace its files and lines")
	flag.Parse()
	for _, path := range flag.Args() {
		module, err := os.ReadFile(path)
		check(err)
		check(os.WriteFile(path, pack(module, *strip), 0o644))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func pack(module []byte, strip bool) []byte {
	in := bytes.NewBuffer(module)
	out := slices.Clone(in.Next(preambleBytes))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		section := in.Next(number(in))
		switch id {
		case customSection:
			// With its mark the module would pass for current, and the next build would have it packed twice.
			if bytes.HasPrefix(section[1:], []byte("go:buildid")) {
				continue
			}
		case codeSection:
			section = restructureAll(section)
		case dataSection:
			memory := memoryOf(section)
			if strip {
				dropTraceTables(memory)
			}
			section = sectionOf(memory)
		}
		out = appendSized(append(out, id), section)
	}
	return out
}

func restructureAll(section []byte) []byte {
	in := bytes.NewBuffer(section)
	out := appendNumber(nil, number(in))
	for in.Len() > 0 {
		body := in.Next(number(in))
		if f, ok := parseFunction(body); ok {
			body = f.restructure()
		}
		out = appendSized(out, body)
	}
	return out
}
