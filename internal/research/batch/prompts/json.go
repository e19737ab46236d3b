package prompts

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/loosejson"
)

func looksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, "\n")
	return (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && (json.Valid([]byte(first)) || json.Valid([]byte(text)))
}

// readJSON reads one value that spans the text, or else one on each line.
func (r *reader) readJSON(text string) error {
	whole, err := loosejson.Parse(text)
	if err == nil {
		return r.addValue(1, whole, r.name)
	}
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if first = strings.TrimSpace(first); first == "[" || first == "{" {
		return fault.Inputf("%s: %w", r.name, err)
	}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.Trim(loosejson.Clean(line), " \t\ufeff"); line == "" {
			continue
		}
		place := fmt.Sprintf("%s: line %d", r.name, i+1)
		value, err := loosejson.Parse(line)
		if err != nil {
			return fault.Inputf(`%s: it is not JSON; write each line like {"prompt": "a lamp on a desk"}`, place)
		}
		if err := r.addValue(i+1, value, place); err != nil {
			return err
		}
	}
	return nil
}

// addValue takes a prompt, a record that holds one, or a list of either.
func (r *reader) addValue(line int, value any, place string) error {
	switch value := value.(type) {
	case nil:
		r.add(line, "", "")
	case string:
		r.add(line, "", value)
	case []any:
		for i, item := range value {
			if err := r.addValue(line, item, fmt.Sprintf("%s: item %d", place, i+1)); err != nil {
				return err
			}
		}
	case loosejson.Object:
		return r.addRecord(line, value, place)
	default:
		return fault.Inputf("%s: %v is not a prompt; give text in quotes", place, value)
	}
	return nil
}

func (r *reader) addRecord(line int, record loosejson.Object, place string) error {
	names := make([]string, len(record))
	for i, m := range record {
		names[i] = m.Key
	}
	if place == r.name && strings.EqualFold(filepath.Ext(r.name), ".json") && slices.Contains(names, "objects") {
		path, err := filepath.Abs(r.name)
		r.Prompts = append(r.Prompts, graph(r.group, r.group, path))
		return err
	}
	prompt, err := promptColumn(names, r.column)
	if err != nil {
		return fault.Inputf("%s: %w", place, err)
	}
	text, isText := record[prompt].Value.(string)
	if id := idColumn(names, prompt); isText && id >= 0 && record[id].Value != nil {
		r.add(line, fmt.Sprint(record[id].Value), text)
		return nil
	}
	return r.addValue(line, record[prompt].Value, place+": "+names[prompt])
}
