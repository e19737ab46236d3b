package user

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/modelio"
	"setpiece/internal/sources/catalog"
)

// A listing is the models under one path that the user gave.
type listing struct {
	Items []item
	// Skipped has a warning for each file that may be a model or a sidecar and cannot be used.
	Skipped []string
}

// An item is a model file, or one piece of a kit.
type item struct {
	catalog.Entry
	// Known is set when its first name is a known noun, or the user's own word.
	Known bool
	// Twins are the same model in worse formats.
	Twins []string
	Pack  pack
}

// A scanner makes the listing of one path.
type scanner struct {
	listing
	source *Source
	root   string
	files  []*modelio.File
	twins  map[*modelio.File][]string
	// under counts the models at any depth in each folder or zip.
	under map[*modelio.File]int
	// licences says, for the folders asked about so far, which hold a licence file.
	licences map[*modelio.File]bool
}

// scan returns the listing of a file, a zip or a folder. It is read from the cache while nothing changes.
func (s *Source) scan(ctx context.Context, root string) (listing, error) {
	top := modelio.Within(root).Top
	if !top.IsDir() {
		top = modelio.Lone(root)
	}
	defer top.Tree.Close()
	return meshcache.Follow(s.cache, fmt.Sprintf("listing %q %s", root, knowledge()), top.Tree, func() (listing, error) {
		c := &scanner{source: s, root: root, twins: map[*modelio.File][]string{}, under: map[*modelio.File]int{}, licences: map[*modelio.File]bool{}}
		if !top.IsDir() && !modelio.IsZip(top.Name) {
			c.files = []*modelio.File{top}
		} else if _, err := top.Files(); err != nil {
			return listing{}, fault.Inputf("%s: %w", root, err)
		} else {
			c.walk(ctx, top)
		}
		c.keepBestFormats()
		for _, file := range c.files {
			for dir := file.Parent; dir != nil; dir = dir.Parent {
				c.under[dir]++
			}
		}
		c.describe(ctx)
		return c.listing, ctx.Err()
	})
}

func (c *scanner) skip(file *modelio.File, why any) {
	c.Skipped = append(c.Skipped, fmt.Sprintf("%s is not used: %v", file.Path, why))
}

// walk gathers the files that are models, whether or not they can be read.
func (c *scanner) walk(ctx context.Context, dir *modelio.File) {
	files, err := dir.Files()
	if err != nil {
		c.skip(dir, err)
	}
	for _, file := range files {
		switch {
		case ctx.Err() != nil:
		case file.IsDir() || modelio.IsZip(file.Name):
			c.walk(ctx, file)
		case modelio.IsModel(file.Name) && file.IsOutside():
			c.skip(file, modelio.ErrOutside)
		case modelio.IsModel(file.Name) || modelio.IsUnsupported(file.Name):
			c.files = append(c.files, file)
		case modelio.Ext(file.Name) == ".sh3f":
			c.skip(file, "it is a library; give that file itself to --assets")
		}
	}
}

// keepBestFormats leaves one file for each model, and warns of those that come in no format that is read.
func (c *scanner) keepBestFormats() {
	// A file that the user has corrected is the one that they want.
	order := func(f *modelio.File) int {
		switch {
		case !modelio.IsModel(f.Name):
			return 100
		case f.Parent.Child(f.Name+sidecarSuffix) != nil:
			return -1
		case f.IsPacked():
			return 2*modelio.Rank(f.Name) + 1
		}
		return 2 * modelio.Rank(f.Name)
	}
	best, dropped := map[string]*modelio.File{}, map[*modelio.File]bool{}
	for _, file := range slices.SortedStableFunc(slices.Values(c.files), func(a, b *modelio.File) int { return cmp.Compare(order(a), order(b)) }) {
		key := identity(file)
		first := best[key]
		switch {
		case first == nil && !modelio.IsModel(file.Name):
			c.skip(file, modelio.Remedy(file.Name))
			dropped[file] = true
		case first == nil:
			best[key] = file
		case order(file) < 0 || file.Parent == first.Parent && modelio.Ext(file.Name) == modelio.Ext(first.Name):
		default:
			if dropped[file] = true; modelio.IsModel(file.Name) {
				c.twins[first] = append(c.twins[first], file.Path)
			}
		}
	}
	c.files = slices.DeleteFunc(c.files, func(f *modelio.File) bool { return dropped[f] })
}

// identity is the same for the copies of a model in FBX/crate.fbx, Crate_obj.zip and crate/scene.gltf.
func identity(file *modelio.File) string {
	var steps []string
	add := func(name string) {
		words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		steps = append(steps, strings.Join(slices.DeleteFunc(words, modelio.IsFormatWord), " "))
	}
	numbered := func(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) }
	if name := stem(file.Name); !isGeneric(name) || numbered(name) {
		add(name)
	}
	for dir := file.Parent; dir.Parent != nil; dir = dir.Parent {
		// Folders 1 and 2, or model_1 and model_2, hold different things, but google_16k and google_64k do not.
		name := folderName(dir)
		if !isGenericFolder(name) || numbered(name) && !hasAny(wordsOf(name), vocabulary.GenericFolders) {
			add(name)
		}
	}
	return strings.Join(slices.Compact(steps), "/")
}
