package measure

import (
	"slices"

	"setpiece/diagnostic"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Diagnostics returns those of the scene that was measured, with the ones that geometry decides
// as they now stand.
func (r *Report) Diagnostics(_ *scenegraph.Graph, s *scene.Scene) diagnostic.List {
	return slices.Clone(s.Warnings)
}
