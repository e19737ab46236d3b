package loosejson

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"sync"
)

// Unmarshal is [json.Unmarshal] for types that read themselves, which [Bind] cannot fill. It takes
// a number in quotes, and 1.0 for 1, wherever a number is wanted. Unknown fields are passed over.
func Unmarshal(text string, into any) error {
	clean := Clean(text)
	err := json.Unmarshal([]byte(clean), into)
	if err == nil {
		return nil
	}
	if _, err := Parse(text); err != nil {
		return err
	}
	var value any
	decoder := json.NewDecoder(strings.NewReader(clean))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // It has been parsed.
	for mended := map[string]bool{}; ; {
		wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
		if !ok || wrong.Field == "" {
			return err
		}
		key, kind := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Type.Kind()
		if numeric := reflect.Int <= kind && kind <= reflect.Float64; !numeric || mended[key] {
			return Problem{wrong.Field, "found " + wrong.Value, "write " + wanted(kind)}
		}
		value, mended[key] = withNumbers(value, key, false), true
		data, _ := json.Marshal(value) // It came from JSON.
		err = json.Unmarshal(data, into)
	}
}

// wanted says how a value of some kind is written.
func wanted(kind reflect.Kind) string {
	switch kind {
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	case reflect.Slice, reflect.Array:
		return "a list in [ ]"
	case reflect.String:
		return "text in double quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a plain number, such as 2 or 0.5, with no unit"
	default:
		return "a whole number"
	}
}

// plainNumber matches a number of JSON, and captures it without a fraction of zeros.
var plainNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?(?:0|[1-9]\d*)(?:\.\d+)??(?:[eE][-+]?\d+)?)(?:\.0+)?$`)
})

// withNumbers respells the numbers that the fields called key hold, at any depth of value.
func withNumbers(value any, key string, under bool) any {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			v[name] = withNumbers(field, key, strings.EqualFold(name, key))
		}
	case []any:
		for i, item := range v {
			v[i] = withNumbers(item, key, under)
		}
	default:
		if text, _ := scalarText(v); under {
			if match := plainNumber().FindStringSubmatch(text); match != nil {
				return json.Number(match[1])
			}
		}
	}
	return value
}
