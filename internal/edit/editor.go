// Package edit changes a scene by commands in words, and leaves all that they do not concern
// exactly where it is.
//
// Each command is read against the scene that the one before it left, so it can speak of what that
// one added. A language model, when there is one, only rewrites a request as such commands.
package edit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Resolver returns the models of a graph's objects, by id.
type Resolver func(context.Context, *scenegraph.Graph) (map[string]*assets.Model, error)

// An Editor holds a scene while it is changed. After an error it must be thrown away.
type Editor struct {
	Graph  *scenegraph.Graph
	Scene  *scene.Scene
	Models map[string]*assets.Model
	// Warnings tell of stand-in models, and of relations that a command brought to an end.
	Warnings []string

	resolve Resolver
	layout  layout.Options
	// now maps the id that each copy had at first to the one that it has now.
	now map[string]string
	// last is what "it" means, and earlier what it means in the place that last is being given: "add
	// a stool, and put the cat on it".
	last, earlier []string
}

// New returns an editor of copies of a graph and its scene. The scene's own meshes are kept, and
// resolve is asked only for the models of new objects.
func New(g *scenegraph.Graph, s *scene.Scene, opts layout.Options, resolve Resolver) *Editor {
	e := &Editor{Graph: g.Clone(), Scene: s.Clone(), Models: map[string]*assets.Model{}, resolve: resolve, layout: opts, now: map[string]string{}}
	for _, o := range s.Objects {
		e.Models[o.Object], e.now[o.ID] = &assets.Model{ID: o.Asset, Source: o.Source, Mesh: o.Mesh, Credit: o.Credit}, o.ID
	}
	return e
}

func (e *Editor) clone() *Editor {
	c := *e
	c.Graph, c.Scene, c.Models, c.now, c.Warnings = e.Graph.Clone(), e.Scene.Clone(), maps.Clone(e.Models), maps.Clone(e.now), slices.Clone(e.Warnings)
	return &c
}

// Do carries out the commands in text.
func (e *Editor) Do(ctx context.Context, text string) error {
	if err := checkText(text); err != nil {
		return err
	}
	if err := e.agree(); err != nil {
		return err
	}
	for _, command := range split(text).commands() {
		if err := e.do(ctx, command); err != nil {
			return fmt.Errorf("edit: %.80q: %w", command, err)
		}
	}
	return nil
}

func checkText(text string) error {
	if n := utf8.RuneCountInString(text); n > scenegraph.MaxPrompt {
		return fault.Inputf("edit: %d characters are past the limit of %d; shorten it", n, scenegraph.MaxPrompt)
	}
	if len(split(text).commands()) == 0 {
		return fault.Inputf(`edit: it is empty; say what to change, as in "put the cat on the table"`)
	}
	return nil
}

// agree checks that the graph and the scene have the same copies, as a hand edit may have parted them.
func (e *Editor) agree() error {
	copies := map[string]bool{}
	for _, o := range e.Graph.Objects {
		for _, id := range e.Graph.CopyIDs(o) {
			if copies[id] = true; e.now[id] == "" && e.Scene.Object(id) == nil {
				return fault.Inputf("edit: %q is in graph.json but not in scene.json; remove it from both, or put it back", id)
			}
		}
	}
	for _, o := range e.Scene.Objects {
		if !copies[o.ID] {
			return fault.Inputf("edit: %q is in scene.json but not in graph.json; add it there, or remove it", o.ID)
		}
	}
	return nil
}

func (e *Editor) warnf(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}
