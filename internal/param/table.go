package param

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Parameter describes a field of [Set].
type Parameter struct {
	Name              string
	Group             string // the name of the struct that it is in
	Default, Min, Max int
	index             []int
}

// All returns the parameters, in the order of their declaration.
var All = sync.OnceValue(func() (all []Parameter) {
	set := reflect.TypeFor[Set]()
	for _, field := range reflect.VisibleFields(set) {
		if field.Anonymous {
			continue
		}
		p := Parameter{Name: field.Name, Group: set.Field(field.Index[0]).Name, index: field.Index}
		if _, err := fmt.Sscan(field.Tag.Get("is")+" "+field.Tag.Get("in"), &p.Default, &p.Min, &p.Max); err != nil {
			panic(field.Name + " lacks its default or its range")
		}
		all = append(all, p)
	}
	return all
})

// Find returns the parameter with a name, in any letter case.
func Find(name string) (Parameter, error) {
	i := slices.IndexFunc(All(), func(p Parameter) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return Parameter{}, fmt.Errorf("the search has no parameter %.40q: baiqi tune --list names them", name)
	}
	return All()[i], nil
}

// Of returns the parameter's value in a set.
func (p Parameter) Of(s *Set) int { return int(p.field(s).Int()) }

func (p Parameter) field(s *Set) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(p.index)
}

// Setting writes a value of the parameter as [Parse] reads it.
func (p Parameter) Setting(value int) string { return fmt.Sprintf("%s=%d", p.Name, value) }

// Split returns the settings in a text, which has spaces or commas between them.
func Split(settings string) []string {
	return strings.FieldsFunc(settings, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Parse returns the defaults, changed by settings of the form Name=value. Of two for one parameter, the later holds.
func Parse(settings ...string) (*Set, error) {
	s := new(Set)
	for _, p := range All() {
		p.field(s).SetInt(int64(p.Default))
	}
	for _, setting := range Split(strings.Join(settings, " ")) {
		name, text, _ := strings.Cut(setting, "=")
		p, err := Find(name)
		if err != nil {
			return nil, err
		}
		value, err := strconv.Atoi(text)
		if err != nil || value < p.Min || value > p.Max {
			return nil, fmt.Errorf("%s is a whole number from %d to %d, not %.40q", p.Name, p.Min, p.Max, text)
		}
		p.field(s).SetInt(int64(value))
	}
	return s, nil
}
