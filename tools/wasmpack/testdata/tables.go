// This program leans on all that the runtime reads from its function tables, and then dies.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

type link struct {
	value int
	next  *link
}

// sum grows the stack, and collects garbage while only frames point to the list.
func sum(depth int, list *link) (total int) {
	if depth%1000 == 0 {
		runtime.GC()
	}
	if depth > 0 {
		return sum(depth-1, &link{depth, list})
	}
	for ; list != nil; list = list.next {
		total += list.value
	}
	return total
}

func try(f func()) (said any) {
	defer func() { said = recover() }()
	f()
	return nil
}

type named struct{ name string }

func (n named) String() string { return n.name }

var nobody fmt.Stringer = (*named)(nil)

//go:noinline
func die() { panic("the end") }

func main() {
	fmt.Println(sum(10_000, nil))
	fmt.Println(try(func() { _ = make([]int, 3)[sum(3, nil)] }))
	fmt.Println(try(func() { _ = nobody.String() }))
	var double func(*link) int
	reflect.ValueOf(&double).Elem().Set(reflect.MakeFunc(reflect.TypeOf(double), func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(2 * sum(2000, args[0].Interface().(*link)))}
	}))
	fmt.Println(double(&link{value: 1}))
	die()
}
