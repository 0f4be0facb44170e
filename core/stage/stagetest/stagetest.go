// Package stagetest fits stages and compares their results with reference values, for
// the tests of the packages that define stages. It imports kernel and stage.
package stagetest

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Tables reads a JSON object of matrices, each a list of rows.
func Tables(text []byte) map[string]kernel.Matrix {
	var lists map[string][][]float32
	if err := json.Unmarshal(text, &lists); err != nil {
		panic(err)
	}
	tables := map[string]kernel.Matrix{}
	for name, rows := range lists {
		tables[name] = kernel.Stack(rows)
	}
	return tables
}

// Vectors makes a training set of rows, each its own page. Without classes all are of one.
func Vectors(rows kernel.Matrix, classes []float32) *stage.Data {
	labels, samples := []string{"0"}, make([]stage.Sample, rows.Rows)
	for i := range samples {
		samples[i] = stage.Sample{Value: stage.Vector(slices.Clone(rows.Row(i))), Page: i}
		if classes != nil {
			samples[i].Class = int(classes[i])
		}
		for len(labels) <= samples[i].Class {
			labels = append(labels, strconv.Itoa(len(labels)))
		}
	}
	return stage.DataOf(labels, samples, 1)
}

// Learner is a stage that is fitted and then checked.
type Learner interface {
	stage.Fitter
	stage.Checker
}

// Fit fits and checks a stage. It also makes sure that Check refuses each weight
// of the stage, in turn, when it has been cut down to nothing.
func Fit(t testing.TB, s Learner, data *stage.Data) {
	t.Helper()
	if err := s.Fit(data); err != nil {
		t.Fatal(err)
	}
	fields := reflect.ValueOf(s).Elem()
	for _, field := range reflect.VisibleFields(fields.Type()) {
		if weights := fields.FieldByIndex(field.Index); field.Tag.Get("weights") != "" && !weights.IsZero() {
			whole := reflect.ValueOf(weights.Interface())
			weights.SetZero()
			if s.Check() == nil {
				t.Errorf("%T accepts that %s is missing", s, field.Name)
			}
			weights.Set(whole)
		}
	}
	if err := s.Check(); err != nil {
		t.Fatal(err)
	}
}

// ApplyRows applies a stage to each row, and stacks the results.
func ApplyRows[Out ~[]float32](t testing.TB, apply func(stage.Vector) (Out, error), rows kernel.Matrix) kernel.Matrix {
	t.Helper()
	results := make([]Out, rows.Rows)
	for i := range results {
		var err error
		if results[i], err = apply(rows.Row(i)); err != nil {
			t.Fatal(err)
		}
	}
	return kernel.Stack(results)
}

// Near fails the test unless each value is within tolerance of the one wanted.
func Near(t testing.TB, name string, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", name, len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("%s: value %d of %d is %g, want %g", name, i, len(want), got[i], want[i])
		}
	}
}
