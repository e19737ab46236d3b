package vision

import (
	"cmp"

	"github.com/invopop/jsonschema"

	"setpiece/scenegraph"
	"setpiece/supervisor"
)

type (
	schema = jsonschema.Schema
	fields = map[string]*schema
)

// arguments names the field of a correction that each action reads.
var arguments = map[any]string{"relate": "relation", "move": "move", "turn": "degrees", "reface": "degrees", "resize": "extent"}

// narrow cuts the schema of all answers down to those that fit a brief: questions alone, or one
// verdict for each id in turn. Left free, a small model gives marks for ids, fills in every field
// and does not end its lists.
func narrow(all *schema, brief supervisor.Brief, ids []string, mayAsk bool) *schema {
	question, verdict := all.Properties.Value("questions").Items, all.Properties.Value("verdicts").Items
	correction := corrections(question.Properties.Value("correction"), brief, ids)
	verdicts := &schema{Type: "array", MinItems: new(uint64(len(ids))), MaxItems: new(uint64(len(ids)))}
	for _, id := range ids {
		verdicts.PrefixItems = append(verdicts.PrefixItems, &schema{AnyOf: []*schema{
			with(verdict, fields{"id": oneOf(id), "label": oneOf("positive"), "correction": {Type: "null"}}),
			with(verdict, fields{"id": oneOf(id), "label": oneOf("negative"), "correction": correction}),
		}})
	}
	none := &schema{Const: []any{}}
	answers := with(all, fields{"questions": none, "verdicts": verdicts})
	if !mayAsk {
		return answers
	}
	questions := &schema{
		Type: "array", MinItems: new(uint64(1)), MaxItems: new(uint64(maxQuestions)),
		Items: with(question, fields{"id": oneOf(ids...), "correction": correction}),
	}
	return &schema{AnyOf: []*schema{answers, with(all, fields{"questions": questions, "verdicts": none})}}
}

// corrections returns a choice of the actions, each with its own argument and no other.
func corrections(all *schema, brief supervisor.Brief, ids []string) *schema {
	choice := &schema{}
	for _, action := range all.Properties.Value("action").Enum {
		own := fields{"action": {Const: action}}
		for _, name := range arguments {
			own[name] = &schema{Type: "null"}
		}
		if name, ok := arguments[action]; ok {
			own[name] = all.Properties.Value(name).AnyOf[0]
			if name == "relation" {
				own[name] = relations(own[name], brief, ids)
			}
		}
		choice.AnyOf = append(choice.AnyOf, with(all, own))
	}
	return choice
}

// relations returns the relations that name only what the brief has.
func relations(all *schema, brief supervisor.Brief, ids []string) *schema {
	targets := append([]string{scenegraph.TargetGround}, ids...)
	if len(brief.Scene.Rooms()) > 0 {
		targets = append(targets, scenegraph.TargetWall, scenegraph.TargetCeiling, scenegraph.TargetRoom)
	}
	replaces := &schema{Type: "integer"}
	for number := range 1 + min(maxLines, len(brief.Graph.Relations)) {
		replaces.Enum = append(replaces.Enum, number)
	}
	return with(all, fields{"replaces": replaces, "target": oneOf(targets...), "second": {AnyOf: []*schema{oneOf(ids...), {Type: "null"}}}})
}

// with returns the schema of an object in which some fields are replaced.
func with(object *schema, replaced fields) *schema {
	out := *object
	out.Properties = jsonschema.NewProperties()
	for _, name := range object.Required {
		out.Properties.Set(name, cmp.Or(replaced[name], object.Properties.Value(name)))
	}
	return &out
}

func oneOf(values ...string) *schema {
	s := &schema{Type: "string"}
	for _, v := range values {
		s.Enum = append(s.Enum, v)
	}
	return s
}
