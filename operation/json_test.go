package operation

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"setpiece/internal/base/fault"
	"setpiece/scenegraph"
)

func TestOperationsSurviveJSONAndFitTheSchema(t *testing.T) {
	cup := Things{{Name: "cup", Where: []Relation{{Type: scenegraph.On, Target: IDs("desk")}}, Except: Things{{Last: true}}, All: true}}
	ops := List{
		Add{Objects: []scenegraph.Object{{ID: "mat", Name: "mat"}}, Relations: []Relation{{Subject: IDs("mat"), Type: scenegraph.Under, Target: cup}}},
		Resize{cup, Sizing{Times: Size{Height: 2}}}, ResizeRoom{Sizing{Plus: Size{Width: -1}}}, SetGround{Ground: scenegraph.GroundSand}, PaintRoom{Walls: "blue", Floor: Darker},
	}
	data, err := json.Marshal(ops)
	var read List
	if err = errors.Join(err, json.Unmarshal(data, &read)); err != nil || !reflect.DeepEqual(read, ops) {
		t.Fatalf("%s gave %+v, %v", data, read, err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, fits := range map[string]bool{string(data): true, `[{"op": "remove"}]`: false, `[{"op": "remove", "things": [{"nome": "cup"}]}]`: false} {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); (err == nil) != fits {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestBadJSONNamesItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		`{"op": "remove"}`:                             "no list",
		`[{"op": "swap"}, {"op": "remov"}]`:            `operations[1]: no op "remov"; did you mean "remove"?`,
		`[null]`:                                       "no op",
		`[{"op": "move", "degrees": 3}]`:               `move: unknown field "degrees"`,
		`[{"op": "move", "things": [{"colour": ""}]}]`: `unknown field "colour"`,
	} {
		var ops List
		if err := json.Unmarshal([]byte(text), &ops); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
