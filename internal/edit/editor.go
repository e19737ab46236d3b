// Package edit carries out operations on a scene, and leaves all that they do not concern exactly
// where it is. The operations come from a caller, from package command, which reads English, or
// from a language model.
package edit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/command"
	"setpiece/internal/language/grammar"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Resolver returns the models of a graph's objects, by id, and none of those that avoid lists for one.
type Resolver func(ctx context.Context, g *scenegraph.Graph, avoid map[string][]string) (map[string]*assets.Model, error)

// A History is what earlier edits leave for this one to refer to.
type History struct {
	// Last is what "it" means: the copies that were last changed, or the room.
	Last []string
	// Touched lists the copies that any edit changed, and Rejected the models that one gave up for another.
	Touched, Rejected []string
	// Text is that of the edit before, which "again" repeats.
	Text string
}

// An Editor holds a scene while it is changed. After an error it must be thrown away.
type Editor struct {
	Graph  *scenegraph.Graph
	Scene  *scene.Scene
	Models map[string]*assets.Model
	// Diagnostics tell of stand-in models, of relations that were brought to an end, and of what was not done.
	Diagnostics diagnostic.List
	// Reframed is set once a camera was asked to frame the scene afresh.
	Reframed bool
	History

	resolve Resolver
	layout  layout.Options
	// now maps the id that each copy had at first, or when it was added, to the one that it has now.
	// That is empty once it is removed.
	now map[string]string
	// previous is what Last was before the operation that is being carried out.
	previous []string
	// described returns the ids of the objects that the scene's description names.
	described func() []string
}

// New returns an editor of copies of a graph and its scene. The scene's own meshes are kept, and
// resolve is asked only for the models of new objects.
func New(g *scenegraph.Graph, s *scene.Scene, opts layout.Options, resolve Resolver) *Editor {
	e := &Editor{Graph: g.Clone(), Scene: s.Clone(), Models: map[string]*assets.Model{}, resolve: resolve, layout: opts, now: map[string]string{}}
	e.layout.MakeWay = true
	for _, o := range s.Objects {
		e.Models[o.Object], e.now[o.ID] = &assets.Model{ID: o.Asset, Source: o.Source, Mesh: o.Mesh, Credit: o.Credit}, o.ID
	}
	e.described = sync.OnceValue(func() (ids []string) {
		if said, _, err := grammar.Extract(g.Prompt); err == nil {
			for _, o := range said.Objects {
				ids = append(ids, o.ID)
			}
		}
		return ids
	})
	return e
}

func (e *Editor) clone() *Editor {
	c := *e
	c.Graph, c.Scene, c.Models, c.now = e.Graph.Clone(), e.Scene.Clone(), maps.Clone(e.Models), maps.Clone(e.now)
	c.Diagnostics, c.Touched, c.Rejected = slices.Clip(e.Diagnostics), slices.Clip(e.Touched), slices.Clip(e.Rejected)
	return &c
}

// Now returns the id that a copy of the first scene has now, or "" if it is gone.
func (e *Editor) Now(first string) string { return e.now[first] }

// Renamed returns what [Editor.Now] gives for each copy whose id has changed.
func (e *Editor) Renamed() map[string]string {
	renamed := maps.Clone(e.now)
	maps.DeleteFunc(renamed, func(was, is string) bool { return was == is })
	return renamed
}

// Do carries out the commands in text. Each is read against the scene that the one before it left.
func (e *Editor) Do(ctx context.Context, text string) error {
	if err := checkText(text); err != nil {
		return err
	}
	if err := e.agree(); err != nil {
		return err
	}
	for c, err := range command.Read(text, e.Text, view{e}) {
		e.note(c.Diagnostics...)
		before := e.clone()
		for _, op := range c.Operations {
			if err == nil {
				err = e.apply(ctx, op)
			}
		}
		if err == nil && len(c.Operations) > 0 {
			e.weigh(before, c)
		}
		if err != nil {
			return fmt.Errorf("edit: %.80q: %w", c.Text, err)
		}
	}
	return nil
}

// Apply carries out operations.
func (e *Editor) Apply(ctx context.Context, ops operation.List) error {
	if len(ops) == 0 || len(ops) > mostOperations {
		return fault.Inputf("operations: there are %d; give from 1 to %d", len(ops), mostOperations)
	}
	if err := e.agree(); err != nil {
		return err
	}
	for i, op := range ops {
		if err := e.apply(ctx, op); err != nil {
			return fmt.Errorf("operations[%d]: %w", i, err)
		}
	}
	return nil
}

// mostOperations bounds the work of one edit.
const mostOperations = 200

func checkText(text string) error {
	if n := utf8.RuneCountInString(text); n > scenegraph.MaxPrompt {
		return fault.Inputf("edit: %d characters are past the limit of %d; shorten it", n, scenegraph.MaxPrompt)
	}
	if strings.Trim(text, " \t\r\n,.;!?") == "" {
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

func (e *Editor) note(diagnostics ...diagnostic.Diagnostic) {
	e.Diagnostics = append(e.Diagnostics, diagnostics...)
}

// A view shows the scene to the reader of commands, with the ids that operations use.
type view struct{ e *Editor }

func (v view) Indoors() bool { return v.e.Graph.Indoors() }

func (v view) Site() *scenegraph.Site { return v.e.Graph.Site }

func (v view) RoomSize() r3.Vector {
	if v.e.Scene.Room == nil {
		return r3.Vector{}
	}
	return v.e.Scene.Room.Inside().Size()
}

// first returns the id that a copy had at the start of the edit.
func (v view) first(id string) string {
	for was, is := range v.e.now {
		if is == id {
			return was
		}
	}
	return id
}

func (v view) FreeID(id string, taken []scenegraph.Object) string { return v.e.freeID(id, taken) }

func (v view) Select(s operation.Selector) ([]command.Thing, error) {
	copies, err := v.e.selected(s)
	first := make(map[string]string, len(v.e.now))
	for was, is := range v.e.now {
		first[is] = was
	}
	things := make([]command.Thing, len(copies))
	for i, id := range copies {
		things[i] = command.Thing{ID: id, Name: id}
		if o := v.e.Scene.Object(id); o != nil {
			things[i] = command.Thing{ID: first[id], Name: o.Name, Size: sides(o), At: o.Bounds().Center(), Front: o.Rotation.Front(), Fixed: o.Fixed, On: first[v.e.support(id)]}
		} else if space := v.e.Graph.Space(id); space != nil {
			things[i].Name, things[i].Space = space.Type, true
		} else if feature := v.e.Graph.Feature(id); feature != nil {
			things[i].Name, things[i].Feature = feature.Name, true
		}
	}
	return things, err
}
