package eval

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"setpiece/internal/ai/pyworker"
	"setpiece/internal/base/list"
	"setpiece/internal/format/export"
	"setpiece/internal/research/eval/exhibit"
	"setpiece/internal/research/eval/sceneeval"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// physical measures an exhibit with the measures of `setpiece check`.
func physical(e *exhibit.Exhibit) Figures {
	things, faulty := map[string]*exhibit.Thing{}, map[Figure]map[string]bool{Colliding: {}, Floating: {}, Tipping: {}, OutOfBounds: {}}
	for _, t := range e.Things {
		things[t.ID] = t
	}
	figureOf := map[measure.Kind]Figure{
		measure.Collision: Colliding, measure.Buried: Colliding, measure.Floating: Floating, measure.Tipping: Tipping, measure.OutOfBounds: OutOfBounds,
	}
	for _, fault := range measure.Check(&scenegraph.Graph{}, e.Scene()).Faults {
		a, b := things[fault.ID], things[fault.Other]
		setIn := func(t, other *exhibit.Thing) bool { return t != nil && other == nil && t.SetIn() }
		if figureOf[fault.Kind] == Colliding && (setIn(a, b) || setIn(b, a)) {
			continue
		}
		if ids := faulty[figureOf[fault.Kind]]; ids != nil && a != nil {
			ids[a.ID] = true
		}
		if fault.Kind == measure.Collision && b != nil {
			faulty[Colliding][b.ID] = true
		}
	}
	for _, t := range sceneeval.Outside(e) {
		faulty[OutOfBounds][t.ID] = true
	}
	f := Figures{Made: 100, Sound: 100, Objects: float64(len(things))}
	for figure, ids := range faulty {
		if f[figure] = percent(len(ids), len(things)); len(ids) > 0 {
			f[Sound] = 0
		}
	}
	return f
}

// promised adds what only a run can tell: how it keeps to its own graph.
func (f Figures) promised(g *scenegraph.Graph, s *scene.Scene) {
	report := measure.Check(g, s)
	if n := len(g.Relations); n > 0 {
		f[RelationsMet] = percent(n-len(report.Unmet()), n)
	}
	f[Shortfalls] = float64(len(report.Diagnostics(g, s).Shortfalls()))
	f[Placeholders] = percent(len(list.Keep(s.Objects, func(o scene.Object) bool { return o.Source == "placeholder" })), len(s.Objects))
}

// labelled adds SceneEval's figures. A scene that is missing, and so has no exhibit, meets no label.
func (f Figures) labelled(e *exhibit.Exhibit, labels sceneeval.Labels) {
	tallies := map[Figure]sceneeval.Tally{Counts: {Of: len(labels.Counts)}, Between: {Of: len(labels.Between)}, WithRoom: {Of: len(labels.WithRoom)}}
	if e != nil {
		tallies[Counts], tallies[Between], tallies[WithRoom] = sceneeval.Fidelity(e, labels)
		tallies[Supported], f[Navigable] = sceneeval.Supported(e), 100*sceneeval.Navigable(e)
		if share, ok := sceneeval.Accessible(e); ok {
			f[Accessible] = 100 * share
		}
	}
	for figure, t := range tallies {
		if t.Of > 0 {
			f[figure] = percent(t.Passed, t.Of)
		}
	}
}

// judged adds what FCL and MuJoCo find. Uneven ground has no convex parts that are true to it, so is not simulated.
func (f Figures) judged(ctx context.Context, e *exhibit.Exhibit, judges *pyworker.Judges) error {
	const still = 0.01 // metres
	var meshes [][]byte
	for _, t := range sceneeval.Objects(e) {
		var data []byte
		for _, triangle := range t.Triangles() {
			for _, p := range triangle {
				for _, x := range [...]float64{p.X, p.Y, p.Z} {
					data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
				}
			}
		}
		meshes = append(meshes, data)
	}
	if meshes != nil {
		cut, err := judges.Colliding(ctx, meshes)
		if err != nil {
			return err
		}
		f[FCLColliding] = 100 * mean(cut)
	}
	if e.Uneven || !slices.ContainsFunc(e.Things, func(t *exhibit.Thing) bool { return !t.Fixed }) {
		return nil
	}
	files, err := export.MJCF(ctx, e.Scene())
	if err != nil {
		return err
	}
	moved, err := judges.Movements(ctx, export.MJCFFile, files)
	f[MuJoCoStill] = percent(len(list.Keep(moved, func(metres float64) bool { return metres < still })), len(moved))
	return err
}
