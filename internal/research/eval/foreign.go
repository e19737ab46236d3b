package eval

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/runfolder"
)

func isGLTF(name string) bool {
	return slices.Contains([]string{".glb", ".gltf"}, strings.ToLower(filepath.Ext(name)))
}

func stem(name string) string {
	if name = filepath.Base(name); isGLTF(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// addFolder adds one glTF file, the glTF files of a folder or, if it has none, the runs in it.
func (set *Set) addFolder(path string, list []prompts.Prompt) error {
	if isGLTF(path) {
		return set.addFiles([]string{path}, list)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.Inputf("%w; give a run, a batch or a folder of GLB files", err)
	}
	var files, runs []string
	for _, entry := range entries {
		switch name, inner := entry.Name(), filepath.Join(path, entry.Name()); {
		case strings.HasPrefix(name, "."):
		case isGLTF(name):
			files = append(files, inner)
		case runfolder.Is(inner):
			runs = append(runs, inner)
		case list == nil && strings.EqualFold(strings.TrimSuffix(name, filepath.Ext(name)), "prompts"):
			own, err := prompts.Read(inner, "")
			if err != nil {
				return err
			}
			list, set.Warnings = own.Prompts, own.Warnings
		}
	}
	if len(files) > 0 {
		return set.addFiles(files, list)
	}
	if len(runs) == 0 {
		return fault.Inputf("%s: it is neither a run nor a batch, and has no GLB files; give one of those", path)
	}
	for _, run := range runs {
		if err := set.addRun(run); err != nil {
			return err
		}
	}
	return nil
}

// addFiles pairs files with prompts. Without a list, a file's prompt is in the .txt file beside
// it, or else is its name. With one, a prompt that has no file is a scene that was not made.
func (set *Set) addFiles(files []string, list []prompts.Prompt) error {
	if list == nil {
		named := false
		for _, file := range files {
			text, err := textfile.Read(strings.TrimSuffix(file, filepath.Ext(file)) + ".txt")
			if err != nil {
				text, named = strings.ReplaceAll(stem(file), "_", " "), true
			}
			set.Subjects = append(set.Subjects, Subject{Group: set.Name, ID: stem(file), Prompt: strings.TrimSpace(text), Path: file, foreign: true})
		}
		if named {
			set.Warnings = append(set.Warnings, "prompts were taken from file names; give others with --prompts")
		}
		return nil
	}
	paired, used := pair(files, list), map[string]bool{"": true}
	for i, p := range list {
		s := Subject{Group: p.Group, ID: p.ID, Prompt: p.Text, Path: paired[i], foreign: true}
		if used[s.Path] = true; s.Path == "" {
			s.Error = "no file has this prompt's id or words for a name"
		}
		set.Subjects = append(set.Subjects, s)
	}
	if len(used) == 1 {
		return fault.Inputf("%s: no file matches a prompt; name each for its prompt's id or words, or number them in order, one for each prompt", filepath.Dir(files[0]))
	}
	if left := slices.DeleteFunc(files, func(file string) bool { return used[file] }); len(left) > 0 {
		set.Warnings = append(set.Warnings, fmt.Sprintf("left out %d of the files for matching no prompt, such as %s", len(left), left[0]))
	}
	return nil
}

// pair returns the file of each prompt, or nothing: the one named for its id or its words. If
// none is, as many files as prompts are taken in the order of the numbers that end their names.
func pair(files []string, list []prompts.Prompt) []string {
	if len(files) == 1 && len(list) == 1 {
		return files
	}
	byName := map[string]string{}
	for _, file := range files {
		byName[letters(stem(file))] = file
	}
	delete(byName, "")
	paired := make([]string, len(list))
	for i, p := range list {
		paired[i] = cmp.Or(byName[letters(stem(p.ID))], byName[letters(p.Text)])
	}
	number := func(file string) int {
		name := stem(file)
		n, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
		if err != nil {
			return -1
		}
		return n
	}
	if cmp.Or(paired...) != "" || len(files) != len(list) || slices.ContainsFunc(files, func(f string) bool { return number(f) < 0 }) {
		return paired
	}
	return slices.SortedFunc(slices.Values(files), func(a, b string) int { return cmp.Compare(number(a), number(b)) })
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
