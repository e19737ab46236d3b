// Package loosejson reads JSON as people write it: with comments, trailing commas, keys in any
// letter case, numbers in quotes and nulls for absent values. What it cannot read, it reports
// by line or by path.
package loosejson

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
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
	clean := Clean(text)
	if strings.TrimSpace(clean) == "" {
		return nil, Problem{"line 1", "there is no JSON here", "write an object in { }"}
	}
	if err := json.Unmarshal([]byte(clean), new(json.RawMessage)); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(clean[:max(0, syntax.Offset-1)], "\n")
		}
		return nil, Problem{fmt.Sprintf("line %d", line), err.Error(), "check the brackets, commas and straight double quotes there"}
	}
	dec := json.NewDecoder(strings.NewReader(clean))
	dec.UseNumber()
	value, err := next(dec, 0)
	if err != nil {
		line := 1 + strings.Count(clean[:dec.InputOffset()], "\n")
		return nil, Problem{fmt.Sprintf("line %d", line), err.Error(), "check the brackets there"}
	}
	return value, nil
}

func next(dec *json.Decoder, depth int) (any, error) {
	token, err := dec.Token()
	open, nested := token.(json.Delim)
	if err != nil || !nested {
		return token, err
	}
	if depth == maxDepth {
		return nil, fmt.Errorf("nested past the limit of %d levels", maxDepth)
	}
	object, list := Object{}, []any{}
	for dec.More() {
		var key json.Token
		if open == '{' {
			if key, err = dec.Token(); err != nil {
				return nil, err
			}
		}
		value, err := next(dec, depth+1)
		if err != nil {
			return nil, err
		}
		if name, ok := key.(string); ok {
			object = append(object, Member{name, value})
		} else {
			list = append(list, value)
		}
	}
	if _, err = dec.Token(); open == '{' {
		return object, err
	}
	return list, err
}

// Clean blanks out comments, trailing commas and no-break spaces, and leaves every other byte
// where it was.
func Clean(text string) string {
	out := []byte(text)
	blank := func(from, to int) int {
		for i := from; i < to; i++ {
			if out[i] != '\n' {
				out[i] = ' '
			}
		}
		return to - 1
	}
	past := func(from int, end string) int {
		if n := strings.Index(text[from:], end); n >= 0 {
			return from + n + len(end)
		}
		return len(text)
	}
	comma := -1
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			comma = -1
		case strings.HasPrefix(rest, "//"), rest[0] == '#':
			i = blank(i, past(i, "\n"))
		case strings.HasPrefix(rest, "/*"):
			i = blank(i, past(i+2, "*/"))
		case strings.HasPrefix(rest, "\u00a0"):
			i = blank(i, i+len("\u00a0"))
		case rest[0] == ',':
			comma = i
		case (rest[0] == '}' || rest[0] == ']') && comma >= 0:
			out[comma], comma = ' ', -1
		case rest[0] > ' ':
			comma = -1
		}
	}
	return string(out)
}
