// Package loosejson reads JSON as people write it: with comments, trailing commas, keys in any
// letter case, numbers in quotes and nulls for absent values. What it cannot read, it reports
// by line or by path.
package loosejson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tailscale/hujson"
)

// A Problem is one thing that could not be read.
type Problem struct{ Place, Cause, Remedy string }

func (p Problem) Error() string { return p.Place + ": " + p.Cause + "; " + p.Remedy }

// An Object keeps its members in order, with any that repeat.
type Object []Member

// A Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value any
}

// maxDepth is deeper than any of our formats nests.
const maxDepth = 64

// Parse returns the value in text: an [Object], []any, string, [json.Number], bool or nil.
// Its error is a [Problem].
func Parse(text string) (any, error) {
	tree, err := parse(text)
	if err == nil {
		return valueOf(tree), nil
	}
	if strings.TrimSpace(Clean(text)) == "" {
		return nil, Problem{"line 1", "there is no JSON here", "write an object in { }"}
	}
	line := 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line) // Its errors have no field for it.
	line = min(line, 1+strings.Count(strings.TrimRight(text, "\n"), "\n"))
	cause := fmt.Sprintf("%.100v", cmp.Or(errors.Unwrap(err), err))
	return nil, Problem{fmt.Sprintf("line %d", line), cause, "check the brackets, commas and straight double quotes there"}
}

// Clean returns one value, or none, as standard JSON with every line where it was. Any other text
// is returned as it is.
func Clean(text string) string {
	if json.Valid([]byte(text)) {
		return text
	}
	list, err := parse("[" + text + "\n]") // A list may be empty.
	if err != nil {
		return text
	}
	list.Standardize()
	return strings.TrimSuffix(strings.TrimPrefix(list.String(), "["), "\n]\n")
}

// token matches a string, a comment, a code fence, a no-break space or a bracket.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/|#.*|\x60{3}\w*|[\x{a0}\[\]{}]`)
})

// parse adds to hujson the "#" comments, code fences and no-break spaces that come with pasted text,
// and the bound on nesting that keeps it from overflowing the stack. Valid JSON needs neither.
func parse(text string) (hujson.Value, error) {
	depth, deepest := 0, 0
	if !json.Valid([]byte(text)) {
		text = token().ReplaceAllStringFunc(text, func(t string) string {
			switch t[0] {
			case '#', '`', "\u00a0"[0]:
				return " "
			case '[', '{':
				depth++
			case ']', '}':
				depth--
			}
			deepest = max(deepest, depth)
			return t
		})
	}
	if deepest > maxDepth {
		return hujson.Value{}, fmt.Errorf("nested past the limit of %d levels", maxDepth)
	}
	return hujson.Parse([]byte(text + "\n")) // A comment must end its line.
}

func valueOf(tree hujson.Value) any {
	switch v := tree.Value.(type) {
	case *hujson.Object:
		object := make(Object, len(v.Members))
		for i, m := range v.Members {
			object[i] = Member{fmt.Sprint(m.Name.Value), valueOf(m.Value)}
		}
		return object
	case *hujson.Array:
		list := make([]any, len(v.Elements))
		for i, element := range v.Elements {
			list[i] = valueOf(element)
		}
		return list
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			return v.String()
		case '0':
			return json.Number(v)
		case 't', 'f':
			return v.Bool()
		}
	}
	return nil
}
