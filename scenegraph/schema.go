package scenegraph

import (
	"encoding/json"
	"fmt"
	"reflect"

	"setpiece/internal/knowledge/relation"

	"github.com/invopop/jsonschema"
)

// Schema returns the JSON Schema of graph.json, indented. It gives the shape of a graph;
// [Graph.Validate] also checks references, limits and contradictions.
func Schema() []byte {
	enums := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[RelationType](): enum(RelationTypes()),
		reflect.TypeFor[Ground]():       enum(Grounds()),
		reflect.TypeFor[Pattern]():      enum(Patterns()),
		reflect.TypeFor[Shape]():        enum(Shapes()),
		reflect.TypeFor[Side]():         enum(Sides()),
		reflect.TypeFor[Zone]():         enum(Zones()),
		reflect.TypeFor[Time]():         enum(Times()),
		reflect.TypeFor[Weather]():      enum(Weathers()),
		reflect.TypeFor[Setup]():        enum(Setups()),
		reflect.TypeFor[Tone]():         enum(Tones()),
		reflect.TypeFor[Bearing]():      enum(Bearings()),
		reflect.TypeFor[Shot]():         enum(Shots()),
		reflect.TypeFor[Angle]():        enum(Angles()),
		reflect.TypeFor[Frame]():        enum(frames),
		reflect.TypeFor[Size]():         enum(sizes),
		reflect.TypeFor[Arrangement]():  enum(Arrangements()),
		reflect.TypeFor[Posture]():      enum(Postures()),
		reflect.TypeFor[Duplication]():  enum(duplications),
	}
	reflector := jsonschema.Reflector{
		Anonymous: true, DoNotReference: true, ExpandedStruct: true,
		Mapper: func(t reflect.Type) *jsonschema.Schema { return enums[t] },
	}
	schema := reflector.Reflect(&Graph{})
	relations, _ := schema.Properties.Get("relations")
	kind, _ := relations.Items.Properties.Get("type")
	for _, e := range relation.All() {
		kind.Description += fmt.Sprintf(" %s: %s.", e.Name, e.Means)
	}
	schema.Title = "Setpiece scene graph"
	schema.Properties.Set("$schema", &jsonschema.Schema{Type: "string", Description: "For editors; ignored."})
	data, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		panic(err) // The schema depends on nothing but the types above.
	}
	return append(data, '\n')
}

func enum[S ~string](values []S) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, v := range values {
		schema.Enum = append(schema.Enum, string(v))
	}
	return schema
}
