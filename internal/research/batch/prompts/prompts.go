// Package prompts reads lists of scene descriptions as people save them: lines of text, CSV, TSV, Excel,
// JSON and JSON Lines, or a folder of scene graphs.
package prompts

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/spreadsheet"
)

// A Prompt is one scene that is asked for.
type Prompt struct {
	Group string `json:"group"`        // the file or folder that it came from, without its extension
	ID    string `json:"id,omitempty"` // the user's own name for it
	Text  string `json:"prompt"`
	Graph string `json:"graph,omitempty"` // the absolute path of a scene graph, which is made in place of Text
	// Revision is left for a batch to fill with a hash of the graph.
	Revision string `json:"revision,omitempty"`
}

// A List is the prompts of one file, and what was passed over in it.
type List struct {
	Prompts  []Prompt
	Warnings []string
}

// Read returns the prompts of a file or folder. In a table or in JSON, column names the field that
// holds them, by name or by number from 1; if it is empty, the names decide.
func Read(path, column string) (*List, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return readGraphs(path)
	}
	if spreadsheet.IsWorkbook(filepath.Ext(path)) {
		r := newReader(path, column)
		return r.finish(r.readWorkbook())
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xls", ".ods", ".numbers", ".docx", ".parquet", ".pdf":
		return nil, fault.Inputf("%s: this format is not read; save it as CSV, .xlsx or plain text", path)
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, column)
}

// Parse is Read for decoded text. The name's extension gives the format, or else the text does.
func Parse(name, text, column string) (*List, error) {
	r := newReader(name, column)
	var err error
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".json" || extension == ".jsonl" || extension == ".ndjson" || looksLikeJSON(text):
		err = r.readJSON(text)
	case spreadsheet.IsExtension(extension) || column != "" || looksLikeTable(text):
		err = r.readTable(text, extension)
	default:
		r.readLines(text)
	}
	return r.finish(err)
}

func newReader(name, column string) *reader {
	return &reader{name: name, group: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), column: column}
}

// finish returns what was read, unless the reading ended in err.
func (r *reader) finish(err error) (*List, error) {
	if err != nil {
		return nil, err
	}
	if len(r.Prompts) == 0 {
		return nil, fault.Inputf(`%s: it has no prompts; write one on each line, such as "a lamp on a desk"`, r.name)
	}
	if numbers := slices.DeleteFunc(slices.Clone(r.Prompts), func(p Prompt) bool { return !isNumber(p.Text) }); 2*len(numbers) > len(r.Prompts) {
		return nil, fault.Inputf("%s: it has numbers such as %.40q in the place of prompts; give a file or a --column that has descriptions", r.name, numbers[0].Text)
	}
	if len(r.blank) > 0 {
		r.warnf("skipped %d of its rows for having no prompt, the first on line %d", len(r.blank), r.blank[0])
	}
	return &r.List, nil
}

// isNumber reports whether text is a number, a date or the like.
func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789 .,:/_#-") == "" }

// A reader gathers the prompts of one file.
type reader struct {
	List
	name, group, column string
	blank               []int // the lines of the rows that hold something, but no prompt
}

func (r *reader) add(line int, id, text string) {
	if text = strings.Trim(text, " \t\r\n\u00a0\ufeff"); text == "" {
		r.blank = append(r.blank, line)
		return
	}
	r.Prompts = append(r.Prompts, Prompt{Group: r.group, ID: strings.TrimSpace(id), Text: text})
}

func (r *reader) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, r.name+": "+fmt.Sprintf(format, args...))
}

func (r *reader) readLines(text string) {
	comments := 0
	for i, line := range strings.Split(text, "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case line == "#" || strings.HasPrefix(line, "# "):
			comments++
		default:
			r.add(i+1, "", line)
		}
	}
	if comments > 0 {
		r.warnf("skipped %d of its lines as comments", comments)
	}
}
