package model

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Parameter is a stage's field that a recipe may set.
type Parameter struct {
	Name    string
	Allowed string // "lo,hi" for numbers, the choices for a string, or empty
	field   reflect.Value
}

// Parameters lists the parameters of a stage made by its definition's New.
func Parameters(s any) []Parameter {
	var parameters []Parameter
	for info, field := range reflect.ValueOf(s).Elem().Fields() {
		if name := info.Tag.Get("param"); name != "" {
			parameters = append(parameters, Parameter{name, info.Tag.Get("range") + info.Tag.Get("oneof"), field})
		}
	}
	return parameters
}

// Value returns the parameter's value as a recipe writes it.
func (p Parameter) Value() string {
	if p.field.Kind() != reflect.Slice {
		return fmt.Sprint(p.field.Interface())
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(p.field.Interface()), "[]"), " ", ",")
}

func (p Parameter) set(text string) error {
	const longestList = 64
	switch p.field.Kind() {
	case reflect.Slice:
		items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
		if len(items) == 0 || len(items) > longestList {
			return fmt.Errorf("needs from 1 to %d numbers, with commas between them", longestList)
		}
		p.field.Set(reflect.MakeSlice(p.field.Type(), len(items), len(items)))
		for i, item := range items {
			if err := (Parameter{p.Name, p.Allowed, p.field.Index(i)}).set(strings.TrimSpace(item)); err != nil {
				return err
			}
		}
	case reflect.String:
		if p.Allowed != "" {
			if text = strings.ToLower(text); !slices.Contains(strings.Split(p.Allowed, ","), text) {
				return fmt.Errorf("is %q, but must be one of %s", text, p.Allowed)
			}
		}
		p.field.SetString(text)
	case reflect.Bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("is %q, but must be true or false", text)
		}
		p.field.SetBool(value)
	default:
		return p.setNumber(text)
	}
	return nil
}

func (p Parameter) setNumber(text string) error {
	least, most, _ := strings.Cut(p.Allowed, ",")
	lo, loErr := strconv.ParseFloat(least, 64)
	hi, hiErr := strconv.ParseFloat(most, 64)
	if err := cmp.Or(loErr, hiErr); err != nil {
		return fmt.Errorf("has no range: %w", err)
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || !(value >= lo && value <= hi):
		return fmt.Errorf("is %q, but must be a number from %g to %g", text, lo, hi)
	case p.field.CanFloat():
		p.field.SetFloat(value)
	case value != float64(int64(value)):
		return fmt.Errorf("is %q, but must be a whole number", text)
	default:
		p.field.SetInt(int64(value))
	}
	return nil
}

func configure(s any, settings []Setting) error {
	parameters := Parameters(s)
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	for _, setting := range settings {
		i := slices.Index(names, setting.Name)
		if i < 0 {
			return fmt.Errorf("there is no parameter %q; it has [%s]", setting.Name, strings.Join(names, " "))
		}
		if err := parameters[i].set(setting.Value); err != nil {
			return fmt.Errorf("%s %w", setting.Name, err)
		}
	}
	return nil
}
