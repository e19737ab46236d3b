package operation

import (
	"encoding/json"
	"maps"

	"github.com/invopop/jsonschema"

	"setpiece/scenegraph"
)

// Schema returns the JSON Schema of a [List], indented.
func Schema() []byte {
	list := &jsonschema.Schema{
		Version: jsonschema.Version, Title: "Setpiece operations", Type: "array",
		Items: &jsonschema.Schema{}, Definitions: jsonschema.Definitions{},
	}
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true}
	for _, kind := range Kinds() {
		one := reflector.Reflect(kind)
		maps.Copy(list.Definitions, one.Definitions)
		one.Version, one.Definitions, one.Required = "", nil, append(one.Required, opField)
		one.Properties.Set(opField, &jsonschema.Schema{Const: kind.Op()})
		list.Items.AnyOf = append(list.Items.AnyOf, one)
	}
	list.Definitions["Selector"] = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Description: "An id."}, list.Definitions["Selector"]}}
	kind := list.Definitions["Relation"].Properties.Value("type")
	for _, t := range scenegraph.RelationTypes() {
		kind.Enum = append(kind.Enum, t)
	}
	data, err := json.MarshalIndent(list, "", "  ")
	if err != nil {
		panic(err) // The schema depends on nothing but the types of this package.
	}
	return append(data, '\n')
}
