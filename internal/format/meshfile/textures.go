package meshfile

import (
	"fmt"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// shrinkTextures brings the textures of a mesh that is still being built down to [texture.Side].
// It returns a warning for each that is damaged and had to go.
func shrinkTextures(mesh *geom.Mesh) (warnings []string) {
	type key struct {
		geom.Picture
		nearest, seeThrough bool
	}
	done := map[key]*geom.Texture{}
	for _, m := range meshops.Materials(mesh) {
		*m = m.Retextured(func(t *geom.Texture) *geom.Texture {
			k := key{t.Picture(), t.Nearest, t == m.ColorMap && m.Alpha != geom.Opaque}
			small, ok := done[k]
			if !ok {
				var err error
				if small, err = texture.Shrink(t, texture.Side, k.seeThrough); err != nil {
					small, warnings = nil, append(warnings, fmt.Sprintf("a texture of material %q is left out: %v", m.Name, err))
				}
				done[k] = small
			}
			if small == nil {
				return nil
			}
			return &geom.Texture{MIME: small.MIME, Data: small.Data, Sampling: t.Sampling, Strength: t.Strength}
		})
	}
	return warnings
}
