package user

import (
	"context"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/sources/catalog"
)

// maxGlanced is the most bytes of an OBJ file that are read on the chance that it is a kit.
const maxGlanced = 16 << 20

// describe names each file, and the pieces of those that are kits.
func (c *scanner) describe(ctx context.Context) {
	words := make([][]string, len(c.files))
	for i, file := range c.files {
		words[i] = wordsOf(titleOf(file))
	}
	headFirst := families(words)
	var pieces []item
	for i := 0; i < len(c.files) && ctx.Err() == nil; i++ {
		file := c.files[i]
		it := itemOf(file.Path, words[i], len(words[i]) > 0 && headFirst[words[i][0]])
		it.Tags = append(it.Tags, concept.Words(strings.TrimPrefix(file.Parent.Path, file.Tree.Top.Path))...)
		it.Twins, it.Pack = c.twins[file], c.packOf(file)
		if len(words[i]) == 1 {
			it.Merit = 1 // chair.glb is the plain chair
		}
		sidecar := c.sidecarOf(file)
		if it.Tags = append(it.Tags, sidecar.Tags...); len(sidecar.names()) > 0 {
			it.Names, it.Called, it.Merit, it.Known = sidecar.names(), stems(concept.Words(sidecar.Name)), 2, true
		}
		if sidecar.isStored() || sidecar.Extent > 0 || sidecar.KeepScale {
			it.Pack = pack{}
		}
		pieces = append(pieces, c.lookInside(ctx, file, &it, words[i])...)
		c.Items = append(c.Items, it)
	}
	c.Items = append(c.Items, pieces...)
}

// sidecarOf returns the sidecar of a file. It warns of one that is broken or misnamed, since without
// the name in it the model may never be asked for.
func (c *scanner) sidecarOf(file *modelio.File) Sidecar {
	sidecar, err := sidecarOf(file)
	if err != nil {
		if warning := err.Error(); !slices.Contains(c.Skipped, warning) { // that of a zip serves many
			c.Skipped = append(c.Skipped, warning)
		}
		return Sidecar{}
	}
	if stray := misnamedSidecar(file); stray != nil {
		c.skip(stray, "a sidecar has the whole name of its model; rename it "+file.Name+sidecarSuffix)
	}
	return sidecar
}

// itemOf returns the item that is called by words.
func itemOf(id string, words []string, headFirst bool) item {
	names, known := namesOf(words, headFirst)
	things := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return concept.ByKey(concept.Stem(w)) == nil })
	if len(things) > 0 {
		// A building_home is a house, but a building_church is not.
		served := vocabulary.Serves[concept.Stem(things[0])]
		if !slices.ContainsFunc(things[1:], func(w string) bool { return !slices.Contains(served, concept.ByKey(concept.Stem(w)).Name) }) {
			names = append(names, served...)
		}
	}
	return item{Entry: catalog.Entry{ID: id, Names: names, Tags: slices.Clone(words), Called: stems(words)}, Known: known}
}

func stems(words []string) (all []string) {
	for _, word := range words {
		all = append(all, concept.Stem(word))
	}
	return all
}

// alsoCalled gives an item the names of another title, which come first if only they are known.
func (it *item) alsoCalled(title string) {
	other := itemOf(it.ID, wordsOf(title), false)
	if other.Known && !it.Known {
		it.Names, other.Names, it.Known = other.Names, it.Names, true
	}
	it.Names, it.Tags, it.Called = append(it.Names, other.Names...), append(it.Tags, other.Tags...), append(it.Called, other.Called...)
}

// lookInside completes the names of a file from what it and its folder say, and returns its pieces.
// Most files are known by their names alone, and are not opened.
func (c *scanner) lookInside(ctx context.Context, file *modelio.File, it *item, words []string) []item {
	isKit := func(words []string) bool {
		return hasAny(words, vocabulary.Pack) || hasAny(words, vocabulary.Kit) && !it.Known
	}
	kit := isKit(words)
	if it.Known && !kit && !isGeneric(stem(file.Name)) {
		return nil
	}
	home := homeOf(file)
	own := c.under[home] == 1 && c.root != file.Path
	kit = kit || !it.Known && own && hasAny(wordsOf(folderName(home)), vocabulary.Pack)
	var outline meshfile.Outline
	if kit || meshfile.IsGLTF(file.Name) || !it.Known && !modelio.IsConverted(file.Name) && file.Size() <= maxGlanced {
		outline = c.outline(ctx, file)
	}
	title := outline.Credit.Title
	if title == "" && own {
		title = licenceOf(file).Title
	}
	if title != "" {
		it.alsoCalled(title)
		it.Pack, kit = pack{}, kit || isKit(wordsOf(title)) // a download stands on its own
	}
	// Chairs/poang.glb is a chair, and so is the only model in Old chair/.
	if folder := wordsOf(folderName(home)); !it.Known && len(folder) > 0 && c.root != file.Path {
		if last := folder[len(folder)-1]; own || concept.Stem(last) != last && concept.ByKey(concept.Stem(last)) != nil {
			if _, known := namesOf(folder, false); known {
				it.alsoCalled(folderName(home))
			}
		}
	}
	if it.Known && !kit {
		return nil
	}
	return c.pieces(ctx, file, outline.Branches, kit)
}

// outline opens a file in a tree of its own, so that its conversion does not depend on all that the scan has seen.
func (c *scanner) outline(ctx context.Context, file *modelio.File) meshfile.Outline {
	opened := file
	if modelio.IsConverted(file.Name) {
		if again, _, err := locate(c.root, file.Path); err == nil {
			defer again.Tree.Close()
			opened = again
		}
	}
	outline, err := c.source.reader.Outline(ctx, opened)
	maps.Copy(file.Tree.Trail, opened.Tree.Trail)
	if err != nil && len(c.twins[file]) == 0 {
		c.skip(file, strings.TrimPrefix(err.Error(), file.Path+": "))
	}
	return outline
}
