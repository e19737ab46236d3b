package blender

import (
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/lighting"
	"setpiece/scene"
)

// bareOfSnow returns the things that snow does not lie on: people and animals and, once it has stopped falling, the small things that
// were set down since.
func bareOfSnow(s *scene.Scene, rig lighting.Rig) []string {
	const small = 1.2 // metres
	bare := []string{}
	for i := 0; rig.Snowed && i < len(s.Objects); i++ {
		o := &s.Objects[i]
		own := concept.For(o.Name)
		if own.Has(concept.Person|concept.Animal) || rig.Falling == "" && !own.Has(concept.Plant) && o.Bounds().Extent() < small {
			bare = append(bare, o.ID)
		}
	}
	return bare
}
