package knowledge

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
)

// A File is the sections of one file that belong to one kind of knowledge.
type File[S any] struct {
	Data S
	source
}

// Own reports whether the file is the user's, whose entries may amend those that are built in.
func (s source) Own() bool { return s.own }

// Text returns the content of the file.
func (s source) Text() []byte { return s.text }

// A Place is where an entry stands, for the errors that are found once all files are read.
type Place struct {
	source
	key []string
}

// At returns the place of the entry of a section that has a name or, in an array of tables, an index.
func (s source) At(section string, entry any) Place {
	return Place{s, []string{section, fmt.Sprint(entry)}}
}

// Errorf returns an input error that starts with the file, the line and the entry's name.
func (p Place) Errorf(format string, args ...any) error {
	return fault.Inputf("%s:%d: %s: %w", p.name, p.line(), strings.Join(p.key, "."), fmt.Errorf(format, args...))
}

// line returns where the place's key, or as much of it as is spelled out, first stands.
func (p Place) line() int {
	var parser unstable.Parser
	var table []string
	line, matched, tables := 1, 0, map[string]int{}
	for parser.Reset(p.text); parser.NextExpression() && matched < len(p.key); {
		e, at := parser.Expression(), 0
		var key []string
		for parts := e.Key(); parts.Next(); {
			key, at = append(key, string(parts.Node().Data)), parser.Shape(parts.Node().Raw).Start.Line
		}
		switch e.Kind {
		case unstable.ArrayTable:
			name := strings.Join(key, ".")
			key, tables[name] = append(key, strconv.Itoa(tables[name])), tables[name]+1
			table = key
		case unstable.Table:
			table = key
		default:
			key = slices.Concat(table, key)
		}
		if n := min(len(key), len(p.key)); n > matched && slices.Equal(key[:n], p.key[:n]) {
			line, matched = at, n
		}
	}
	return line
}

// Sorted yields the entries of a section in the order of their names.
func Sorted[E any](section map[string]E) iter.Seq2[string, E] {
	return func(yield func(string, E) bool) {
		for _, name := range slices.Sorted(maps.Keys(section)) {
			if !yield(name, section[name]) {
				return
			}
		}
	}
}

// decode reads the sections S of a file. It refuses a key that neither they nor any other section has.
func decode[S any](s source) (File[S], error) {
	f := File[S]{source: s}
	err := toml.NewDecoder(bytes.NewReader(s.text)).DisallowUnknownFields().Decode(&f.Data)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		own := keysOf(reflect.TypeFor[S]())
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			switch key := e.Key(); {
			case slices.Contains(own, key[0]):
				field := key[len(key)-1]
				return f, fault.Inputf("%s:%d: no field %q in %s; %s", s.name, line, field, key[0], suggest.Remedy(field, fieldsOf(reflect.TypeFor[S](), key[0])))
			case !s.own || !slices.Contains(registry.sections, key[0]):
				return f, fault.Inputf("%s:%d: no section %q; %s", s.name, line, key[0], suggest.Remedy(key[0], registry.sections))
			}
		}
		return f, nil
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return f, fault.Inputf("%s:%d: %s; mend that line", s.name, line, strings.TrimPrefix(bad.Error(), "toml: "))
	} else if err != nil {
		return f, fault.Inputf("%s: %w; mend that file", s.name, err)
	}
	return f, nil
}

// keysOf returns the keys that the fields of a struct have in a file.
func keysOf(t reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous {
			keys = append(keys, keyOf(field))
		}
	}
	return keys
}

func keyOf(field reflect.StructField) string {
	if key, ok := field.Tag.Lookup("toml"); ok {
		return key
	}
	return strings.ToLower(field.Name)
}

// fieldsOf returns the keys that the entries of one of some sections may have.
func fieldsOf(sections reflect.Type, section string) []string {
	fields := reflect.VisibleFields(sections)
	t := fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return keyOf(f) == section })].Type
	for t.Kind() == reflect.Map || t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	return keysOf(t)
}
