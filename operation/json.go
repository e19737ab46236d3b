package operation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
)

// opField is the field of an operation's JSON form that says which it is.
const opField = "op"

// MarshalJSON writes each operation as an object, with its name in "op".
func (l List) MarshalJSON() ([]byte, error) {
	forms := make([]map[string]json.RawMessage, len(l))
	for i, op := range l {
		if op == nil {
			return nil, fault.Inputf("operations[%d]: it is nil; leave it out", i)
		}
		data, err := json.Marshal(op)
		if err == nil {
			err = json.Unmarshal(data, &forms[i])
		}
		if err != nil {
			return nil, fault.Inputf("operations[%d]: %w", i, err)
		}
		forms[i][opField] = fmt.Appendf(nil, "%q", op.Op())
	}
	return json.Marshal(forms)
}

// UnmarshalJSON reads what [Schema] describes. A field that an operation does not have is an error.
func (l *List) UnmarshalJSON(data []byte) error {
	var forms []map[string]json.RawMessage
	if json.Unmarshal(data, &forms) != nil {
		return fault.Inputf(`operations: they are no list of objects; write them as in [{"op": "remove", "things": ["cat"]}]`)
	}
	list := make(List, len(forms))
	for i, form := range forms {
		var err error
		if list[i], err = decode(form); err != nil {
			return fault.Inputf("operations[%d]: %w", i, err)
		}
	}
	*l = list
	return nil
}

func decode(form map[string]json.RawMessage) (Operation, error) {
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Op())
	}
	name := strings.Trim(string(form[opField]), `"`)
	at := slices.Index(names, name)
	if at < 0 {
		return nil, fmt.Errorf("no op %.60q; %s", name, suggest.Remedy(name, names))
	}
	delete(form, opField)
	data, err := json.Marshal(form)
	if err != nil {
		return nil, err
	}
	op := reflect.New(reflect.TypeOf(Kinds()[at]))
	if err := strictly(data, op.Interface()); err != nil {
		return nil, fmt.Errorf("%s: %s; the schema of operations gives its fields", name, strings.TrimPrefix(err.Error(), "json: "))
	}
	return op.Elem().Interface().(Operation), nil
}

func strictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// fields is a Selector without its JSON methods.
type fields Selector

// MarshalJSON writes a selector that is only an id as a string.
func (s Selector) MarshalJSON() ([]byte, error) {
	if s.ID != "" && reflect.DeepEqual(s, Selector{ID: s.ID}) {
		return json.Marshal(s.ID)
	}
	return json.Marshal(fields(s))
}

// UnmarshalJSON reads an id or an object.
func (s *Selector) UnmarshalJSON(data []byte) error {
	if *s = (Selector{}); json.Unmarshal(data, &s.ID) == nil {
		return nil
	}
	return strictly(data, (*fields)(s))
}
