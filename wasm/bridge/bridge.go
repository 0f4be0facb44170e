//go:build js

// Package bridge carries values, promises and errors between Go and JavaScript.
// Of the project it imports only job.
package bridge

import (
	"encoding/json"
	"syscall/js"

	"github.com/ductus-project/ductus/wasm/job"
)

// Await blocks its goroutine, which must not be an event handler's, until a
// promise settles. A rejection becomes a *job.Failure.
func Await(promise js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		settled <- nil
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- failure(args[0])
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	err := <-settled
	return value, err
}

// failure takes the code of one of our errors, and the name of the browser's, such as QuotaExceededError.
// Other errors get no code.
func failure(reason js.Value) error {
	reason = js.Global().Call("Object", reason)
	text := func(key string) string {
		if value := reason.Get(key); value.Type() == js.TypeString {
			return value.String()
		}
		return ""
	}
	code := text("code")
	if reason.InstanceOf(js.Global().Get("DOMException")) {
		code = text("name")
	}
	return &job.Failure{Code: code, Message: text("message"), Writer: text("writer")}
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Array copies bytes into a new Uint8Array.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Object converts a value as its JSON tags say. The value must be one that JSON can hold.
func Object(value any) js.Value {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return js.Global().Get("JSON").Call("parse", string(text))
}

// Decode is the inverse of Object.
func Decode(object js.Value, value any) error {
	return json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", object).String()), value)
}

// List returns the elements of an array.
func List(array js.Value) []js.Value {
	list := make([]js.Value, array.Length())
	for i := range list {
		list[i] = array.Index(i)
	}
	return list
}
