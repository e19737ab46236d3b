package scene

import (
	"bytes"
	"encoding/json"
	"slices"

	"setpiece/diagnostic"
	"setpiece/scenegraph"
)

// A File is a Scene as scene.json spells it.
type File struct {
	fields
	// Lines has every diagnostic in words. Shortfalls and Notes have the same as data.
	Lines      []string        `json:"warnings"`
	Shortfalls diagnostic.List `json:"shortfalls"`
	Notes      diagnostic.List `json:"notes,omitempty"`
}

// fields is a Scene without its methods.
type fields Scene

// Scene returns the scene of a file. A warning that it has only in words becomes a note.
func (f *File) Scene() *Scene {
	s := Scene(f.fields)
	if s.Room != nil { // its site only repeats it
		s.Site = nil
	}
	s.Warnings = slices.Concat(f.Shortfalls, f.Notes)
	s.Warnings = append(s.Warnings, diagnostic.Each(diagnostic.Note, slices.DeleteFunc(slices.Clone(f.Lines), func(line string) bool {
		return slices.ContainsFunc(s.Warnings, func(d diagnostic.Diagnostic) bool { return d.String() == line })
	})...)...)
	return &s
}

// MarshalJSON writes s as a [File].
func (s Scene) MarshalJSON() ([]byte, error) {
	shortfalls, notes := s.Warnings.Shortfalls(), s.Warnings.Notes()
	if r := s.Room; r != nil {
		s.Site = &Site{Spaces: []Space{{ID: scenegraph.TargetRoom, Type: r.Type, Outline: r.Outline()}}}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // the caller's encoder decides that
	err := encoder.Encode(File{fields(s), slices.Concat(shortfalls, notes).Lines(), shortfalls, notes})
	return out.Bytes(), err
}

// UnmarshalJSON reads a [File].
func (s *Scene) UnmarshalJSON(data []byte) error {
	var f File
	err := json.Unmarshal(data, &f)
	*s = *f.Scene()
	return err
}
