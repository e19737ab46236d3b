package user

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
)

// maxLicence is the most bytes of a licence file. The longest licences have a twentieth of it.
const maxLicence = 1 << 20

// creditOf returns what a model file and the nearest licence file say. Only a download of one work has a title.
func creditOf(file *modelio.File, outline meshfile.Outline) assets.Credit {
	notice := assets.Credit{Author: outline.Copyright, License: licenceIn(outline.Copyright)}
	stated := assets.Credit(outline.Credit)
	stated.License = cmp.Or(licenceIn(stated.License), stated.License)
	return merge(stated, notice, licenceOf(file))
}

// merge takes each field from the first credit that has it.
func merge(credits ...assets.Credit) (c assets.Credit) {
	for _, o := range credits {
		c = assets.Credit{Title: cmp.Or(c.Title, o.Title), Author: cmp.Or(c.Author, o.Author), License: cmp.Or(c.License, o.License), URL: cmp.Or(c.URL, o.URL)}
	}
	return c
}

var (
	licenceName = regexp.MustCompile(`(?i)^(?:(.+?)[ ._-]+)?(licen[cs]es?|copying|credits?|attributions?|read_?me)(?:[ _-][^.]*)?(?:\.txt|\.md)?$`)
	// promising matches those of the names that promise a licence.
	promising = regexp.MustCompile(`(?i)^(licen|copying)`)
)

// nameOfLicence returns the parts of a file's name as licenceName matches them, or nil.
func nameOfLicence(file *modelio.File) []string {
	if ext := modelio.Ext(file.Name); file.IsDir() || ext != "" && ext != ".txt" && ext != ".md" {
		return nil
	}
	return licenceName.FindStringSubmatch(file.Name)
}

// licenceOf reads the licence file that is nearest above a model, within its tree.
func licenceOf(model *modelio.File) assets.Credit {
	for dir := model.Parent; dir != nil; dir = dir.Parent {
		files, _ := dir.Files() // what cannot be listed has no licence
		var own, shared, notes []assets.Credit
		for _, file := range files {
			name := nameOfLicence(file)
			if name == nil || name[1] != "" && !isFor(name[1], model, files) {
				continue
			}
			c, ok := readLicence(file, model)
			switch {
			case !ok || c.Title != "" && name[1] == "" && !describes(c.Title, dir, model):
			case !promising.MatchString(name[2]):
				if c.License != "" {
					notes = append(notes, c)
				}
			case name[1] != "":
				own = append(own, merge(c, assets.Credit{License: "see " + file.Name}))
			default:
				shared = append(shared, merge(c, assets.Credit{License: "see " + file.Name}))
			}
		}
		if len(own) > 0 {
			shared = nil
		}
		if all := slices.Concat(own, shared, notes); len(all) > 0 {
			return merge(all...)
		}
	}
	return assets.Credit{}
}

// isFor reports whether a licence file whose name begins with prefix is a model's: cat.LICENSE.md
// is not the dog's, but "Kenney License.txt" is everyone's.
func isFor(prefix string, model *modelio.File, beside []*modelio.File) bool {
	names := func(f *modelio.File) bool {
		return strings.EqualFold(prefix, stem(f.Name)) || strings.EqualFold(prefix, f.Name)
	}
	return names(model) || !slices.ContainsFunc(beside, func(f *modelio.File) bool {
		return (f.IsDir() || modelio.IsModel(f.Name)) && names(f) && !holds(f, model)
	})
}

func holds(dir, file *modelio.File) bool {
	return file != nil && (file.Parent == dir || holds(dir, file.Parent))
}

// describes reports whether the licence of one titled work, which lies in dir, is that of a model
// and not that of another download which was unpacked beside it.
func describes(title string, dir, model *modelio.File) bool {
	if home := homeOf(model); home != dir && !holds(home, dir) {
		return hasAny(wordsOf(folderName(home)), wordsOf(title))
	}
	files, _ := dir.Files() // it was listed before
	rival := slices.ContainsFunc(files, func(f *modelio.File) bool { return modelio.IsModel(f.Name) && isGeneric(stem(f.Name)) })
	return !rival || isGeneric(stem(model.Name)) || hasAny(wordsOf(stem(model.Name)), wordsOf(title))
}

func readLicence(file, model *modelio.File) (c assets.Credit, ok bool) {
	if file.Size() > maxLicence {
		return c, false
	}
	data, err := file.Read()
	if err != nil {
		return c, false
	}
	text, err := textfile.Decode(data)
	if c = parseLicence(text); c.Title == "" && c.Author != "" {
		if entries := entriesIn(text); len(entries) > 1 { // a list, of which only the model's own entry holds
			c = assets.Credit{License: "see " + file.Name}
			title := wordsOf(titleOf(model))
			if at := slices.IndexFunc(entries, func(entry string) bool { return hasOnly(title, wordsOf(entry)) }); at >= 0 {
				c = merge(parseLicence(entries[at]), c)
			}
		}
	}
	return c, err == nil
}
