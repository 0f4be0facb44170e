// Command templates compiles a folder's .vugu files with vugu's generator, and
// then makes its output compact. vugu spells out every node, the indentation too,
// which costs a quarter of a megabyte of gzipped wasm. The calls that stand in
// for that are in wasm/ui/nodes.go.
package main

import (
	"go/format"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vugu/vugu/gen"
)

const (
	quoted   = `("(?:[^"\\]|\\.)*")`
	appended = `\s*vgparent\.AppendChild\(vgn\)\n`
)

var (
	attribute = regexp.MustCompile(`(?:vugu\.VGAttribute)?\{Namespace: "", Key: "([^"]*)", Val: "((?:[^"\\]|\\.)*)"\}(?:, )?`)

	rewrites = []struct{ from, to string }{
		{`vgn = &vugu\.VGNode\{Type: vugu\.VGNodeType\(1\), Data: "(?:\\n| )*"\}` + appended, ``},
		{`vgn = &vugu\.VGNode\{Type: vugu\.VGNodeType\(3\), Namespace: ` + quoted + `, Data: ` + quoted + `, Attr: \[\]vugu\.VGAttribute(?:\(nil\)|\{(.*)\})\}`, `vgn = element($1, $2, "$3")`},
		{`vgn = element\((.*)\)` + appended, "vgn = child(vgparent, $1)\n"},
		{`vgn = &vugu\.VGNode\{Component: vgcomp\}` + appended, "mount(vgout, vgparent, vgcomp)\n"},
		{`vgout\.Components = append\(vgout\.Components, vgcomp\)\n`, ``},
		{`vgn\.DOMEventHandlerSpecList = .*\s*EventType:\s*` + quoted + `,\s*Func:\s*(.*),\n.*\n\s*\}\)`, `on(vgn, $1, $2)`},
		{`\{\s*b, err := vjson\.Marshal\((.*)\)\n.*\n.*\n.*\n.*Key: ` + quoted + `.*\n\s*\}`, `property(vgn, $2, $1)`},
		{`vgcompKey := .*\n.*\n.*\.\(\*(\w+)\)\n(?:.*\n){5}.*UseComponent.*`, `vgcomp := new($1)`},
		{`vgn\.SetInnerHTML\(vugu\.HTML\(""\)\)\n`, ``},
		{`vgn\.SetInnerHTML\(t\(` + quoted + `\)\)`, `translate(vgn, $1)`},
		{`vgn\.SetInnerHTML\((.*)\)\n`, "write(vgn, $1)\n"},
		{`(?m)^\s*(?:import )?"log"\n|var _ log\.Logger\n`, ``},
	}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: templates DIR")
	}
	dir, err := filepath.Abs(os.Args[1])
	check(err)
	// The _js in these names keeps the files out of native builds.
	stale, _ := filepath.Glob(filepath.Join(dir, "*_gen_js.go"))
	for _, path := range stale {
		check(os.Remove(path))
	}
	check(gen.Run(dir, &gen.ParserGoPkgOpts{SkipGoMod: true, SkipMainGo: true}))
	fresh, _ := filepath.Glob(filepath.Join(dir, "*_gen.go"))
	for _, path := range fresh {
		source, err := os.ReadFile(path)
		check(err)
		source, err = format.Source(compact(source))
		check(err)
		check(os.WriteFile(strings.TrimSuffix(path, ".go")+"_js.go", source, 0o644))
		check(os.Remove(path))
	}
}

func compact(source []byte) []byte {
	source = attribute.ReplaceAll(source, []byte(`$1=$2\n`))
	for _, r := range rewrites {
		source = regexp.MustCompile(r.from).ReplaceAll(source, []byte(r.to))
	}
	return source
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
