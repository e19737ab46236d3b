package brief

import (
	"setpiece/internal/mesh/joints"
	"setpiece/scenegraph"
)

// open moves the joints that the graph speaks of. Where it says nothing, what holds something that
// was asked for is opened, so that this can be seen.
func (br *Brief) open() {
	holding := map[*Kind][]string{}
	for _, r := range br.Graph.Relations {
		if a, b := br.Kind(r.Subject), br.Kind(r.Target); b != nil && !a.Optional && r.Type == scenegraph.In {
			holding[b] = append(holding[b], r.Part)
		}
	}
	for _, k := range br.Kinds {
		shares, _ := joints.Shares(k.Model.Mesh, k.Opened()) // the check tells of what has no joint
		stated := len(shares) > 0
		for _, part := range holding[k] {
			for _, j := range joints.Into(k.Model.Mesh, part) {
				if _, said := shares[j.Name]; !said && (k.Concept.Opens || k.Concept.Part(part).Moves != "") && (!stated || part != "") {
					shares[j.Name] = 1
				}
			}
		}
		if mesh, scale := joints.Open(k.Model.Mesh, k.Scale, shares); mesh != k.Model.Mesh {
			model := *k.Model
			model.Mesh = mesh
			k.Model, k.Native, k.Scale = &model, mesh.AsMade().Bounds().Size(), scale
		}
	}
}
