package loosejson

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/suggest"
)

// maxProblems is more than anyone mends at one sitting.
const maxProblems = 50

// Bind stores a value from [Parse] in *into, which may hold structs, maps by strings, slices, arrays,
// pointers, strings, numbers and booleans. Unknown and repeated fields are problems.
func Bind(value, into any) []Problem {
	var b binder
	b.bind(value, reflect.ValueOf(into).Elem(), "")
	return b.problems
}

// Field returns the value of the member with the given key, matched as [Bind] matches it.
func (o Object) Field(key string) any {
	if i := slices.IndexFunc(o, func(m Member) bool { return fold(m.Key) == fold(key) }); i >= 0 {
		return o[i].Value
	}
	return nil
}

type binder struct{ problems []Problem }

func (b *binder) add(path, cause, remedy string) {
	if path = strings.TrimPrefix(path, "."); path == "" {
		path = "top level"
	}
	b.problems = append(b.problems, Problem{path, cause, remedy})
}

func (b *binder) bind(value any, into reflect.Value, path string) {
	text, scalar := scalarText(value)
	if value == nil || len(b.problems) >= maxProblems || scalar && text == "" {
		return
	}
	wrong := func(want string) { b.add(path, "found "+describe(value), "write "+want) }
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		b.bind(value, into.Elem(), path)
	case reflect.Struct:
		if object, ok := value.(Object); ok {
			b.fields(object, into, path)
		} else {
			wrong(wanted(into.Kind()))
		}
	case reflect.Map:
		if object, ok := value.(Object); ok {
			b.entries(object, into, path)
		} else {
			wrong(wanted(into.Kind()))
		}
	case reflect.Slice, reflect.Array:
		list, ok := value.([]any)
		switch {
		case !ok:
			wrong(wanted(into.Kind()))
			return
		case into.Kind() == reflect.Slice:
			into.Grow(len(list))
			into.SetLen(len(list))
		case len(list) != into.Len():
			wrong(fmt.Sprintf("a list of %d", into.Len()))
			return
		}
		for i, item := range list {
			b.bind(item, into.Index(i), fmt.Sprintf("%s[%d]", path, i))
		}
	case reflect.String:
		if !scalar {
			wrong(wanted(into.Kind()))
		}
		into.SetString(text)
	case reflect.Bool:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			wrong(wanted(into.Kind()))
		}
		into.SetBool(truth)
	default:
		n, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
			wrong(wanted(reflect.Float64))
		case into.CanFloat():
			into.SetFloat(n)
		case n != math.Trunc(n) || math.Abs(n) > 1<<53:
			wrong(wanted(into.Kind()))
		default:
			into.SetInt(int64(n))
		}
	}
}

func (b *binder) fields(object Object, into reflect.Value, path string) {
	fields := slices.DeleteFunc(reflect.VisibleFields(into.Type()), func(f reflect.StructField) bool { return f.Anonymous })
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i], _, _ = strings.Cut(field.Tag.Get("json"), ",")
	}
	seen := make([]bool, len(names))
	for _, m := range object {
		key := fold(m.Key)
		i := slices.IndexFunc(names, func(name string) bool { return name != "" && fold(name) == key })
		switch {
		case key == "$schema" || len(b.problems) >= maxProblems:
		case i < 0:
			b.add(path, fmt.Sprintf("unknown field %.60q", m.Key), suggest.Remedy(m.Key, names))
		case seen[i]:
			b.add(path+"."+names[i], "given twice", "keep one")
		default:
			seen[i] = true
			b.bind(m.Value, into.FieldByIndex(fields[i].Index), path+"."+names[i])
		}
	}
}

func (b *binder) entries(object Object, into reflect.Value, path string) {
	into.Set(reflect.MakeMap(into.Type()))
	for _, m := range object {
		key, entry, place := reflect.ValueOf(m.Key), reflect.New(into.Type().Elem()).Elem(), fmt.Sprintf("%s[%.60q]", path, m.Key)
		if into.MapIndex(key).IsValid() && len(b.problems) < maxProblems {
			b.add(place, "given twice", "keep one")
		}
		b.bind(m.Value, entry, place)
		into.SetMapIndex(key, entry)
	}
}

func fold(key string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), "_", "")
}

func scalarText(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(v), true
	case json.Number:
		return v.String(), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

func describe(value any) string {
	if list, ok := value.([]any); ok {
		return fmt.Sprintf("a list of %d", len(list))
	}
	if text, ok := scalarText(value); ok {
		return fmt.Sprintf("%.60q", text)
	}
	return "an object"
}
