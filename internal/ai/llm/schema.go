package llm

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"setpiece/internal/base/suggest"
)

// An Enum is a string type that lists its own values for the schema.
type Enum interface{ Values() []string }

// strictSchema returns the schema of T in the small dialect that every server's strict mode
// takes: inlined, with every field required and no bounds.
func strictSchema[T any]() *jsonschema.Schema { return schemaOf(reflect.TypeFor[T](), false) }

// boundedSchema is strictSchema with the bounds that T's tags give.
func boundedSchema[T any]() *jsonschema.Schema { return schemaOf(reflect.TypeFor[T](), true) }

func schemaOf(t reflect.Type, bounded bool) *jsonschema.Schema {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		enum, ok := reflect.Zero(t).Interface().(Enum)
		if !ok || t.Kind() != reflect.String {
			return nil
		}
		schema := &jsonschema.Schema{Type: "string"}
		for _, v := range enum.Values() {
			schema.Enum = append(schema.Enum, v)
		}
		return schema
	}}
	return tighten(reflector.ReflectFromType(t), t, bounded)
}

func tighten(loose *jsonschema.Schema, t reflect.Type, bounded bool) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		value := tighten(loose, t.Elem(), bounded)
		value.Description = ""
		return &jsonschema.Schema{Description: loose.Description, AnyOf: []*jsonschema.Schema{value, {Type: "null"}}}
	}
	strict := &jsonschema.Schema{Type: loose.Type, Description: loose.Description, Enum: loose.Enum}
	if bounded {
		strict.MaxLength, strict.Minimum, strict.Maximum = loose.MaxLength, loose.Minimum, loose.Maximum
	}
	if loose.Items != nil {
		strict.Items = tighten(loose.Items, t.Elem(), bounded)
	}
	if t.Kind() == reflect.Struct && loose.Properties != nil {
		strict.Properties, strict.AdditionalProperties = jsonschema.NewProperties(), jsonschema.FalseSchema
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" {
				name = field.Name
			}
			if property, ok := loose.Properties.Get(name); ok {
				strict.Properties.Set(name, tighten(property, field.Type, bounded))
				strict.Required = append(strict.Required, name)
			}
		}
	}
	return strict
}

const (
	// maxUnions is the most fields with a choice of types that Anthropic's models take in a schema.
	maxUnions = 16
	// unstated stands for null among the listed values of a field.
	unstated = "unstated"
)

// withinUnionLimit changes a schema with too many fields that may be null: those that list their
// values get one more in place of null. The note tells the model so.
func withinUnionLimit(schema *jsonschema.Schema) (_ *jsonschema.Schema, note string) {
	nullable := unions(schema)
	if len(nullable) <= maxUnions {
		return schema, ""
	}
	for _, field := range nullable {
		if value := field.AnyOf[0]; len(value.Enum) > 0 {
			field.AnyOf, field.Type, field.Enum = nil, value.Type, append(value.Enum, unstated)
		}
	}
	return schema, fmt.Sprintf("\nWhere a field's values include %q, write that in place of null.", unstated)
}

// unions returns the fields, at any depth, that may be null.
func unions(schema *jsonschema.Schema) (found []*jsonschema.Schema) {
	if len(schema.AnyOf) > 0 {
		return append(unions(schema.AnyOf[0]), schema)
	}
	if schema.Items != nil {
		return unions(schema.Items)
	}
	for _, name := range schema.Required {
		found = append(found, unions(schema.Properties.Value(name))...)
	}
	return found
}

// supply gives an empty value to each text, number, truth or list that is tagged omitempty, and that value lacks.
func supply(value any, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if items, ok := value.([]any); ok && t.Kind() == reflect.Slice {
		for _, item := range items {
			supply(item, t.Elem())
		}
	}
	if fields, ok := value.(map[string]any); ok && t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
			if empty, ok := map[reflect.Kind]any{reflect.String: "", reflect.Float64: 0.0, reflect.Bool: false, reflect.Slice: []any{}}[field.Type.Kind()]; ok && option == "omitempty" && fields[name] == nil {
				fields[name] = empty
			}
			supply(fields[name], field.Type)
		}
	}
}

// conform lists the ways in which value breaks a schema from strictSchema. A field that may be
// null may also be absent, or unstated, which is made null. The general validators compile their
// meta-schemas as the program starts, which would cost every command more than a whole offline parse.
func conform(value any, schema *jsonschema.Schema, path string) (problems []error) {
	if len(schema.AnyOf) > 0 {
		if value == nil {
			return nil
		}
		schema = schema.AnyOf[0]
	}
	if got := jsonType(value); got != schema.Type && (got != "integer" || schema.Type != "number") {
		return []error{fmt.Errorf("%s: %s; give a value of type %s", path, got, schema.Type)}
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			problems = append(problems, conform(item, schema.Items, fmt.Sprintf("%s[%d]", path, i))...)
		}
	case map[string]any:
		for _, name := range schema.Required {
			field := schema.Properties.Value(name)
			if len(field.AnyOf) > 0 && len(field.AnyOf[0].Enum) > 0 && value[name] == unstated {
				value[name] = nil
			}
			problems = append(problems, conform(value[name], field, path+"."+name)...)
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if !slices.Contains(schema.Required, name) {
				problems = append(problems, fmt.Errorf("%s: unknown field %.60q; remove it", path, name))
			}
		}
	default:
		var choices []string
		for _, choice := range schema.Enum {
			choices = append(choices, fmt.Sprint(choice))
		}
		if word := fmt.Sprint(value); len(choices) > 0 && !slices.Contains(choices, word) {
			problems = append(problems, fmt.Errorf("%s: unknown value %.60q; %s", path, word, suggest.Remedy(word, choices)))
		}
	}
	return problems
}

func jsonType(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	}
	return "missing or null"
}
