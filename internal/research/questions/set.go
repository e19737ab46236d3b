// Package questions makes, asks and scores sets of benchmark questions. This package knows the
// format of a set and of answers; each family of questions is a subpackage that offers [Task] values.
package questions

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"setpiece"
	"setpiece/internal/base/fault"
)

// Version is the version of the set format that this package writes, and the newest it reads.
const Version = 1

// The files and folders of a set.
const (
	headFile     = "set.json"
	MetadataFile = "metadata.jsonl"
	PageFile     = "index.html"
	answersDir   = "answers"
	imagesDir    = "images"
	scenesDir    = "scenes"
)

// A Question is one row of metadata.jsonl. Every row of a set has the same columns and types.
type Question struct {
	ID string `json:"id"`
	// Images are shown after the prompt, in order. They and the prompt are all that a model may see.
	// Hugging Face loads this column as "images"; one named just "file_names" fails on an empty list.
	Images []string `json:"images_file_names"`
	Prompt string   `json:"prompt"`
	// Answer is a right answer, as a model should write it.
	Answer  string `json:"answer"`
	Format  Format `json:"format"`
	Family  string `json:"family"`
	Task    string `json:"task"`
	Factors Cell   `json:"factors"`
	// Chance is how often a well-formed guess is right.
	Chance float64 `json:"chance"`
	// NeedsPicture is set when the prompt alone does not decide the answer.
	NeedsPicture bool `json:"needs_picture"`
	// Scene is the run folder or JSON file, within the set, that the question was made from.
	Scene string `json:"scene"`
	// Truth is a JSON object with the facts behind the answer.
	Truth string `json:"truth"`
	Seed  uint64 `json:"seed"`
}

// Facts decodes the question's truth into v.
func (q *Question) Facts(v any) error { return json.Unmarshal([]byte(q.Truth), v) }

// A Set is a folder of questions. It marshals to set.json.
type Set struct {
	Version  int        `json:"version"`
	Seed     uint64     `json:"seed"`
	Tasks    []TaskHead `json:"tasks"`
	Warnings []string   `json:"warnings"`
	// Provenance is zero in a set that does not record it.
	Provenance setpiece.Provenance `json:"provenance,omitzero"`

	Dir       string     `json:"-"`
	Questions []Question `json:"-"`

	recorded bool // it is implied by files of answers, each with questions of its own
}

// A TaskHead is what a set records of one of its tasks.
type TaskHead struct {
	Name      string `json:"name"`
	About     string `json:"about"`
	Questions int    `json:"questions"`
	// Tables lists the factors by which each table of scores is broken down.
	Tables [][]string `json:"tables"`
}

// Open reads the set in dir.
func Open(dir string) (*Set, error) {
	path := filepath.Join(dir, headFile)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, fault.Inputf("%s: it is not a question set, as it has no %s; give a folder that `setpiece questions make` wrote", dir, headFile)
	} else if err != nil {
		return nil, err
	}
	s := &Set{Dir: dir}
	err = json.Unmarshal(data, s)
	if s.Version > Version {
		return nil, fault.Inputf("%s: %w", path, newer(s.Version))
	} else if err != nil || s.Version < 1 {
		return nil, fault.Inputf("%s: it is not one that `setpiece questions make` wrote; make the set again", path)
	}
	path = filepath.Join(dir, MetadataFile)
	if data, err = os.ReadFile(path); err != nil {
		return nil, fault.Inputf("%w; make the set again", err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var q Question
		if err := decoder.Decode(&q); errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, fault.Inputf("%s: line %d: %w; mend it or make the set again", path, len(s.Questions)+1, err)
		}
		if q.Format.grader() == nil {
			return nil, fault.Inputf("%s: line %d: no answer format %q; upgrade Setpiece", path, len(s.Questions)+1, q.Format)
		}
		s.Questions = append(s.Questions, q)
	}
}

// ReadFile returns a file of the set. A set may come from anyone, so no name leads out of its folder.
func (s *Set) ReadFile(name string) ([]byte, error) {
	data, err := readWithin(s.Dir, name)
	if err != nil {
		return nil, fault.Inputf("%s: %w; the set is damaged, so copy or make it again", s.Dir, err)
	}
	return data, nil
}

func readWithin(dir, name string) ([]byte, error) {
	file, err := os.OpenInRoot(dir, filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// JSON returns plain data as one line of JSON, with no line break.
func JSON(v any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err) // only a value that is not plain data fails, which is the caller's bug
	}
	return string(bytes.TrimSpace(text.Bytes()))
}
