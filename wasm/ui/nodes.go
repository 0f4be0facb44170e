//go:build js

package ui

import (
	"encoding/json"
	"strings"

	"github.com/vugu/vugu"
)

// The generated code calls these; see tools/templates. The Makefile builds this package without inlining.

// element makes a node whose attributes are given as lines of key=value.
func element(namespace, tag, attributes string) *vugu.VGNode {
	node := &vugu.VGNode{Type: vugu.ElementNode, Namespace: namespace, Data: tag}
	for line := range strings.Lines(attributes) {
		key, value, _ := strings.Cut(line[:len(line)-1], "=")
		node.Attr = append(node.Attr, vugu.VGAttribute{Key: key, Val: value})
	}
	return node
}

func child(parent *vugu.VGNode, namespace, tag, attributes string) *vugu.VGNode {
	node := element(namespace, tag, attributes)
	parent.AppendChild(node)
	return node
}

// mount places a component. One named in a template is made afresh for each render, so it can keep no state.
func mount(out *vugu.BuildOut, parent *vugu.VGNode, component vugu.Builder) {
	out.Components = append(out.Components, component)
	parent.AppendChild(&vugu.VGNode{Component: component})
}

func on(node *vugu.VGNode, event string, handle func(vugu.DOMEvent)) {
	node.DOMEventHandlerSpecList = append(node.DOMEventHandlerSpecList, vugu.DOMEventHandlerSpec{EventType: event, Func: handle})
}

func property(node *vugu.VGNode, key string, value any) {
	text, _ := json.Marshal(value) // templates bind only strings, numbers and booleans
	node.Prop = append(node.Prop, vugu.VGProperty{Key: key, JSONVal: text})
}

// write gives an element a text node, so that no text is ever parsed as HTML. vugu takes none of 16 KB.
func write(node *vugu.VGNode, text string) {
	const longest = 8000
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	node.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: text})
}

func translate(node *vugu.VGNode, key string) { write(node, t(key)) }
