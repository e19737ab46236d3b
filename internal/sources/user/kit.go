package user

import (
	"context"
	"math"
	"slices"
	"strings"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
)

// maxProbed is how many pieces are read to tell a kit from one thing with named parts.
const maxProbed = 8

// pieces returns the things that a file holds. They must be several: one is the file itself.
// Unless the file is called a kit, only those with known names count.
func (c *scanner) pieces(ctx context.Context, file *modelio.File, roots []gltfio.Branch, isKit bool) (items []item) {
	branches := unwrap(roots)
	seen := map[string]bool{}
	for _, b := range branches {
		words := wordsOf(b.Name)
		it := itemOf(file.Path+"#"+b.Name, words, false)
		if (it.Known || isKit) && !isLeftover(words) && !seen[b.Name] {
			it.Merit, seen[b.Name] = -1, true
			if !b.Placed {
				it.Pack = pack{Path: file.Path, Declared: true}
			}
			items = append(items, it)
		}
	}
	// The root nodes of a glTF file are its maker's objects. Deeper nodes, and an OBJ file's, are as often parts.
	sure := isKit || meshfile.IsGLTF(file.Name) && len(roots) > 1
	if len(items) < 2 || !sure && (2*len(items) < len(branches) || !c.standAlone(ctx, file, items)) {
		return nil
	}
	return items
}

func isLeftover(words []string) bool {
	return hasOnly(words, vocabulary.Leftovers, vocabulary.Generic) || hasAny(words, vocabulary.Shadows) || hasAny(words, vocabulary.Backdrops)
}

// unwrap returns the branches that are things, from below those that only gather them, such as
// Sketchfab_model, Root or Furniture.
func unwrap(branches []gltfio.Branch) (things []gltfio.Branch) {
	if len(branches) == 1 && !branches[0].HasMesh {
		return unwrap(branches[0].Children)
	}
	for _, b := range branches {
		if inner := unwrap(b.Children); gathers(b, inner) {
			things = append(things, inner...)
		} else {
			things = append(things, b)
		}
	}
	return things
}

// gathers reports whether a branch is a group of the things below it, and not one thing in parts.
func gathers(b gltfio.Branch, inner []gltfio.Branch) bool {
	words := wordsOf(b.Name)
	if b.HasMesh || b.Placed {
		return false
	}
	if isLeftover(words) || hasAny(words, vocabulary.Kit) {
		return true
	}
	_, known := namesOf(words, false)
	return !known && !slices.ContainsFunc(inner, func(part gltfio.Branch) bool {
		_, known := namesOf(wordsOf(part.Name), false)
		return !known || strings.HasPrefix(part.Name, b.Name) // exporters split Zorb into Zorb_Glass_0 and Zorb_Wood_0
	})
}

// standAlone reports whether pieces are laid out as things: all on one floor, or all apart.
func (c *scanner) standAlone(ctx context.Context, file *modelio.File, pieces []item) bool {
	var boxes []geom.Box
	for _, piece := range pieces[:min(len(pieces), maxProbed)] {
		m, err := c.source.reader.ReadFile(ctx, file, strings.TrimPrefix(piece.ID, file.Path+"#"))
		if err != nil {
			return false
		}
		boxes = append(boxes, m.Mesh.Bounds())
	}
	level, apart := true, true
	for i, a := range boxes {
		for _, b := range boxes[:i] {
			margin := resting * min(a.Extent(), b.Extent())
			level, apart = level && math.Abs(a.Min.Z-b.Min.Z) <= margin, apart && !a.Grow(margin).Meets(b)
		}
	}
	return level || apart
}
