package setpiece

import (
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// setOff shades the furniture against which a small thing that was asked for would be lost. Furniture comes in
// any shade, which a banana does not. What was described in any way, and a user's own model, stays as it is.
func setOff(asked *scenegraph.Graph, d supervisor.Draft) {
	done := map[string]bool{}
	for _, r := range asked.Relations {
		thing, host := d.Graph.Object(r.Subject), d.Graph.Object(r.Target)
		if r.Type != scenegraph.On || thing == nil || host == nil || done[host.ID] || host.Color+host.Material+host.Asset+host.Description != "" {
			continue
		}
		own, kind, model := concept.For(thing.Name), concept.For(host.Name), *d.Models[host.ID]
		if !kind.Has(concept.Furniture) || kind.Has(concept.Fitted|concept.Berth) || own.Has(concept.Person|concept.Draped|concept.Furniture) || model.Source != "builtin" && model.Source != "library" {
			continue
		}
		if mesh := paint.SetOff(model.Mesh, d.Models[thing.ID].Mesh); mesh != model.Mesh {
			model.Mesh, d.Models[host.ID], done[host.ID] = mesh, &model, true
		}
	}
}
