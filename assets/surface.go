package assets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/paint"
)

// A Surfacer is an [Opener] that also serves materials, which an object names as "scheme:id".
type Surfacer interface {
	// Surface returns [ErrNotFound] for the name of another's.
	Surface(ctx context.Context, name string) (*Surface, error)
}

// A Surface is a material whose maps repeat.
type Surface struct {
	Material      geom.Material
	Width, Height float64 // the metres that they cover
	Credit        Credit
}

// PolyHavenCredit returns the credit of one of Poly Haven's assets, as far as its id tells it.
func PolyHavenCredit(id string) Credit {
	return Credit{Title: id, Author: "Poly Haven", License: "CC0 1.0", URL: "https://polyhaven.com/a/" + id}
}

func isSurface(material string) bool { return strings.Contains(material, ":") }

// resurface gives a model the surface of some name.
func (r *Resolver) resurface(ctx context.Context, model *Model, name string) error {
	for _, opener := range r.openers {
		surfacer, ok := opener.(Surfacer)
		if !ok {
			continue
		}
		s, err := surfacer.Surface(ctx, name)
		if errors.Is(err, ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		model.Mesh = paint.Face(model.Mesh, s.Material, s.Width, s.Height)
		model.Credit.Title = fmt.Sprintf("%s, with the texture %s by %s (%s)", cmp.Or(model.Credit.Title, model.ID), s.Credit.Title, s.Credit.Author, s.Credit.License)
		model.Credit.License = cmp.Or(model.Credit.License, s.Credit.License)
		return nil
	}
	return fault.Inputf("no source has the material %.60q; give a word such as oak, or polyhaven:<id>", name)
}
