package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"maps"
	"runtime"
	"slices"
	"strings"
)

// The layouts below are those of runtime/symtab.go, runtime/runtime2.go and internal/abi/symtab.go
// in this release of Go. Read those files again before moving to another.
const goRelease = "go1.27"

// headerStart is how a pcHeader begins on wasm: the magic number, and the sizes of an instruction and a pointer.
const headerStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

var little = binary.LittleEndian

type span struct{ Address, Length, _ uint64 }

func (s span) in(memory []byte) []byte { return memory[s.Address:][:s.Length] }

// moduleData is the start of the runtime's moduledata.
type moduleData struct {
	_                                             uint64
	Names, Units, Files, PCTables, Records, Index span
	_                                             [24]uint64
	FuncData                                      uint64
}

// record is the runtime's _func. The offsets of its pcdata and then of its funcdata follow it.
type record struct {
	Entry, Name, Args, DeferReturn uint32
	PCStack, PCFile, PCLine        uint32
	PCDataCount, Unit, StartLine   uint32
	ID, Flag, _, FuncDataCount     uint8
}

// What the collector, defer and panic do not read. Wasm has no signals, so no unsafe point matters.
// Without the tree of inlined calls, runtime.Caller counts only real frames.
var (
	tracePCData   = []int{0, 2, 3}    // UnsafePoint, InlTreeIndex, ArgLiveIndex
	traceFuncData = []int{3, 5, 6, 7} // InlTree, ArgInfo, ArgLiveInfo, WrapInfo
)

const noFuncData = ^uint32(0)

// dropTraceTables clears what gives a stack trace its files, lines, arguments and inlined calls.
// A trace still names its functions. Nothing outside these tables moves. It returns the names, in order.
func dropTraceTables(memory []byte) (functions []string) {
	module := findModule(memory)
	names := newTable(module.Names.in(memory), func(name []byte) int { return bytes.IndexByte(name, 0) + 1 })
	pcTables := newTable(module.PCTables.in(memory), pcTableLength)
	needed := map[uint32]bool{} // by the offset of each piece of funcdata

	// The index has an entry and a record's offset for each function, and one more entry for the end.
	for i := range module.Index.Length - 1 {
		at := memory[module.Records.Address+uint64(little.Uint32(memory[module.Index.Address+8*i+4:])):]
		var r record
		size, err := binary.Decode(at, little, &r)
		check(err)
		functions = append(functions, string(names.entry(r.Name)))
		r.Name, r.PCStack = names.keep(r.Name), pcTables.keep(r.PCStack)
		r.PCFile, r.PCLine, r.Unit, r.StartLine = 0, 0, 0, 0
		_, err = binary.Encode(at, little, r)
		check(err)

		rewrite(at[size:], int(r.PCDataCount), func(kind int, offset uint32) uint32 {
			if slices.Contains(tracePCData, kind) {
				return 0
			}
			return pcTables.keep(offset)
		})
		rewrite(at[size+4*int(r.PCDataCount):], int(r.FuncDataCount), func(kind int, offset uint32) uint32 {
			keep := !slices.Contains(traceFuncData, kind)
			needed[offset] = needed[offset] || keep
			if keep {
				return offset
			}
			return noFuncData
		})
	}

	delete(needed, noFuncData)
	starts := slices.Sorted(maps.Keys(needed))
	for i, next := range starts[1:] {
		if !needed[starts[i]] {
			clear(memory[module.FuncData:][starts[i]:next])
		}
	}
	clear(memory[module.Units.Address:module.Files.Address])
	clear(module.Files.in(memory))
	return functions
}

// findModule finds the moduledata by its first two pointers: to the header, and to the names that the header places.
func findModule(memory []byte) (module moduleData) {
	if !strings.HasPrefix(runtime.Version(), goRelease) {
		log.Fatalf("wasmpack knows the tables of %s, not of %s", goRelease, runtime.Version())
	}
	header := bytes.Index(memory, []byte(headerStart))
	if header < 0 {
		log.Fatal("the module has no function table")
	}
	names := uint64(header) + little.Uint64(memory[header+32:])
	at := bytes.Index(memory, little.AppendUint64(little.AppendUint64(nil, uint64(header)), names))
	if at < 0 {
		log.Fatal("nothing in the module points to its function table")
	}
	_, err := binary.Decode(memory[at:], little, &module)
	check(err)
	return module
}

func rewrite(offsets []byte, count int, change func(kind int, offset uint32) uint32) {
	for kind := range count {
		little.PutUint32(offsets[4*kind:], change(kind, little.Uint32(offsets[4*kind:])))
	}
}

// A table is emptied, and filled again with the entries that are kept. Offset 0 means none.
type table struct {
	old, content []byte
	length       func(entry []byte) int
	moved        map[uint32]uint32
}

func newTable(content []byte, length func([]byte) int) *table {
	old := slices.Clone(content)
	clear(content)
	return &table{old: old, content: content[:1:len(content)], length: length, moved: map[uint32]uint32{0: 0}}
}

func (t *table) entry(offset uint32) []byte { return t.old[offset:][:t.length(t.old[offset:])] }

func (t *table) keep(offset uint32) uint32 {
	if _, ok := t.moved[offset]; !ok {
		t.moved[offset] = uint32(len(t.content))
		t.content = append(t.content, t.entry(offset)...)
	}
	return t.moved[offset]
}

// pcTableLength measures a list of steps in value and in pc. It ends at a step of 0 in value that is not the first.
func pcTableLength(table []byte) int {
	in := bytes.NewBuffer(table)
	for first := true; number(in) != 0 || first; first = false {
		number(in)
	}
	return len(table) - in.Len()
}
