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
	"strings"
)

func main() {
	strip := flag.Bool("strip", false, "also drop what only debugging needs: the files and lines of stack traces, and emulated SIMD")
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

type section struct {
	id      byte
	content []byte
}

func pack(module []byte, strip bool) []byte {
	in := bytes.NewBuffer(module)
	out := slices.Clone(in.Next(preambleBytes))
	var sections []section
	var names []string // of the functions; the data that has them comes after the code
	for in.Len() > 0 {
		s := section{in.Next(1)[0], in.Next(number(in))}
		if s.id == dataSection {
			memory := memoryOf(s.content)
			if strip {
				names = dropTraceTables(memory)
			}
			s.content = sectionOf(memory)
		}
		// With its mark the module would pass for current, and the next build would have it packed twice.
		if s.id != customSection || !bytes.HasPrefix(s.content[1:], []byte("go:buildid")) {
			sections = append(sections, s)
		}
	}
	for _, s := range sections {
		if s.id == codeSection {
			s.content = restructureAll(s.content, names)
		}
		out = appendSized(append(out, s.id), s.content)
	}
	return out
}

// emulated marks the compiler's copy of a function for a processor with no SIMD. A browser
// with none refuses the whole module, so only GODEBUG=simd=0 could reach that copy.
const emulated = "@simd0"

// restructureAll rewrites the code. Given the functions' names, it also empties the emulated ones.
func restructureAll(code []byte, names []string) []byte {
	in := bytes.NewBuffer(code)
	count := number(in)
	if names != nil && len(names) != count {
		log.Fatalf("the module has %d functions, and its table %d", count, len(names))
	}
	out := appendNumber(nil, count)
	for i := range count {
		body := in.Next(number(in))
		if names != nil && strings.Contains(names[i], emulated) {
			body = []byte{0, unreachable, end} // no locals
		} else if f, ok := parseFunction(body); ok {
			body = f.restructure()
		}
		out = appendSized(out, body)
	}
	return out
}
