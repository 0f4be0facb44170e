// This program takes every way into a function's code that Go has, and prints what it computes.
package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// tangle's loops overlap, and are entered in their middles.
func tangle(n int, pause func()) (sum int) {
	i, j := 0, 0
	if n%2 == 1 {
		goto inner
	}
outer:
	sum += i
	j = 0
inner:
	pause()
	if sum = sum*3%1009 + j; sum%5 == 0 {
		goto late
	}
	if j++; j < 4 {
		goto inner
	}
	if i++; i < n {
		goto outer
	}
late:
	if i++; i < 2*n {
		goto inner
	}
	return sum
}

// recovering goes on after each panic, having been away from the stack meanwhile.
func recovering(values []int) (total int) {
	for i := range 2 * len(values) {
		func() {
			for range 2 {
				defer func() {
					runtime.Gosched()
					if recover() != nil {
						total += 1000
					}
				}()
			}
			total += 60 / values[i]
		}()
	}
	return total
}

// deep makes the stack grow from within a loop.
func deep(n int) (sum int) {
	for i := 0; i < 3 && n > 0; i++ {
		if sum += i; i == 1 {
			sum += deep(n - 1)
		}
	}
	return sum
}

func main() {
	results := make(chan int)
	for n := range 40 {
		go func() { results <- tangle(n, runtime.Gosched)*100 + n }()
	}
	var all []int
	for range 40 {
		all = append(all, <-results)
		runtime.GC()
	}
	slices.Sort(all)
	fmt.Println(all, recovering([]int{1, 0, 3, 4}), deep(1000))
	fmt.Println(regexp.MustCompile(`(a|bc)+?d*`).FindAllStringIndex(strings.Repeat("abcdxbcad", 5), -1))
}
