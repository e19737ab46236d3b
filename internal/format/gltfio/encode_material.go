package gltfio

import (
	"crypto/sha256"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

// plain stands for a nil material, because glTF's own default is one-sided bare metal.
var plain = meshops.Plain()

var alphaModes = map[geom.AlphaMode]gltf.AlphaMode{geom.Opaque: gltf.AlphaOpaque, geom.Cutout: gltf.AlphaMask, geom.Blend: gltf.AlphaBlend}

// A materialKey is a material with texture indices, or −1, in place of its maps.
type materialKey struct {
	factors geom.Material
	maps    [4]int
}

// material adds m, without its maps unless the part has texture coordinates for them.
func (e *encoder) material(m *geom.Material, mapped bool) int {
	if m == nil {
		m = &plain
	}
	key := materialKey{factors: *m}
	for i, slot := range []**geom.Texture{&key.factors.ColorMap, &key.factors.MetallicRoughnessMap, &key.factors.EmissionMap, &key.factors.NormalMap} {
		key.maps[i] = -1
		if *slot != nil && mapped {
			key.maps[i] = e.texture(*slot)
		}
		*slot = nil
	}
	return intern(e.materials, key, &e.doc.Materials, func() *gltf.Material {
		out := &gltf.Material{
			Name: m.Name,
			PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
				BaseColorFactor:          &[4]float64{clamp(m.Color[0]), clamp(m.Color[1]), clamp(m.Color[2]), clamp(m.Color[3])},
				MetallicFactor:           new(clamp(m.Metallic)),
				RoughnessFactor:          new(clamp(m.Roughness)),
				BaseColorTexture:         textureInfo(key.maps[0]),
				MetallicRoughnessTexture: textureInfo(key.maps[1]),
			},
			EmissiveTexture: textureInfo(key.maps[2]),
			EmissiveFactor:  [3]float64{clamp(m.Emission[0]), clamp(m.Emission[1]), clamp(m.Emission[2])},
			AlphaMode:       alphaModes[m.Alpha],
			DoubleSided:     true,
		}
		if key.maps[3] >= 0 {
			out.NormalTexture = &gltf.NormalTexture{Index: &key.maps[3]}
		}
		return out
	})
}

func textureInfo(index int) *gltf.TextureInfo {
	if index < 0 {
		return nil
	}
	return &gltf.TextureInfo{Index: index}
}

func (e *encoder) texture(t *geom.Texture) int {
	index, ok := e.textures[t]
	if !ok {
		index = intern(e.pictures, sha256.Sum256(t.Data), &e.doc.Textures, func() *gltf.Texture {
			e.doc.Images = append(e.doc.Images, &gltf.Image{MimeType: t.MIME, BufferView: new(e.view(t.Data, gltf.TargetNone))})
			return &gltf.Texture{Source: new(len(e.doc.Images) - 1)}
		})
		e.textures[t] = index
	}
	return index
}
