package gltfio

import (
	"crypto/sha256"
	"encoding/json"
	"image"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// plain stands for a nil material, because glTF's own default is one-sided bare metal.
var plain = meshops.Plain()

var alphaModes = map[geom.AlphaMode]gltf.AlphaMode{geom.Opaque: gltf.AlphaOpaque, geom.Cutout: gltf.AlphaMask, geom.Blend: gltf.AlphaBlend}

// level is a normal map that changes nothing.
var level = sync.OnceValue(func() *geom.Texture {
	return texture.PNG(&image.NRGBA{Pix: []uint8{128, 128, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
})

// material adds the material of a part, without the maps that it has no texture coordinates for.
func (e *encoder) material(part *geom.Part) (int, error) {
	m := meshops.MaterialOf(part)
	// Meshes have no tangents, and glTF derives them only for a material with a normal map.
	if _, brushed := m.Extensions["anisotropy"]; m.NormalMap == nil && (brushed || m.Extensions["clearcoat"].Maps["clearcoatNormalTexture"] != nil) {
		if len(part.UVs) > 0 {
			m.NormalMap = level()
		} else {
			delete(m.Extensions, "anisotropy")
		}
	}
	out := &gltf.Material{
		Name: m.Name,
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorFactor:          &[4]float64{clamp(m.Color[0]), clamp(m.Color[1]), clamp(m.Color[2]), clamp(m.Color[3])},
			MetallicFactor:           new(clamp(m.Metallic)),
			RoughnessFactor:          new(clamp(m.Roughness)),
			BaseColorTexture:         e.textureInfo(m.ColorMap),
			MetallicRoughnessTexture: e.textureInfo(m.MetallicRoughnessMap),
		},
		EmissiveTexture: e.textureInfo(m.EmissionMap),
		EmissiveFactor:  [3]float64{clamp(m.Emission[0]), clamp(m.Emission[1]), clamp(m.Emission[2])},
		AlphaMode:       alphaModes[m.Alpha],
		DoubleSided:     !m.OneSided,
	}
	if m.Alpha == geom.Cutout && m.Cutoff > 0 {
		out.AlphaCutoff = &m.Cutoff
	}
	if t := m.NormalMap; t != nil {
		s := e.slot(t)
		out.NormalTexture = &gltf.NormalTexture{Index: s.Index, TexCoord: s.TexCoord, Extensions: s.Extensions, Scale: unlessZero(t.Strength)}
	}
	if t := m.OcclusionMap; t != nil {
		s := e.slot(t)
		out.OcclusionTexture = &gltf.OcclusionTexture{Index: s.Index, TexCoord: s.TexCoord, Extensions: s.Extensions, Strength: unlessZero(clamp(t.Strength))}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Extensions)) {
		if allowed, known := materialExtensions[name]; known {
			set(&out.Extensions, e.uses(materialPrefix+name), any(e.extension(m.Extensions[name], allowed)))
		}
	}
	key, err := json.Marshal(out)
	return intern(e.materials, string(key), &e.doc.Materials, func() *gltf.Material { return out }), err
}

func unlessZero(v float64) *float64 {
	if v == 0 {
		return nil
	}
	return &v
}

// uses declares an extension, and returns its name.
func (e *encoder) uses(name string) string {
	if !slices.Contains(e.doc.ExtensionsUsed, name) {
		e.doc.ExtensionsUsed = append(e.doc.ExtensionsUsed, name)
	}
	return name
}

// extension returns the JSON members for what is allowed of x.
func (e *encoder) extension(x geom.Extension, allowed map[string]property) map[string]any {
	fields := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(allowed)) {
		switch t, values := x.Maps[key], allowed[key].admit(x.Factors[key]); {
		case t != nil && allowed[key] == aMap:
			s := e.slot(t)
			if strings.HasSuffix(key, "NormalTexture") {
				s.Scale = unlessZero(t.Strength)
			}
			fields[key] = s
		case len(values) == 1:
			fields[key] = values[0]
		case values != nil:
			fields[key] = values
		}
	}
	return fields
}

func (e *encoder) textureInfo(t *geom.Texture) *gltf.TextureInfo {
	if t == nil {
		return nil
	}
	s := e.slot(t)
	return &gltf.TextureInfo{Index: *s.Index, TexCoord: s.TexCoord, Extensions: s.Extensions}
}

func (e *encoder) slot(t *geom.Texture) slot {
	s := slot{Index: new(e.texture(t))}
	if t.SecondUVs {
		s.TexCoord = 1
	}
	if by := t.Transform; by != (geom.UVTransform{}) {
		s.Extensions = gltf.Extensions{e.uses(textureTransform): uvTransform{Offset: by.Offset, Rotation: by.Rotation, Scale: by.Scale}}
	}
	return s
}

type samplerKey struct {
	wrap    [2]geom.Wrap
	nearest bool
}

type textureKey struct {
	image int
	samplerKey
}

func (e *encoder) texture(t *geom.Texture) int {
	key := textureKey{e.image(t), samplerKey{t.Wrap, t.Nearest}}
	return intern(e.textures, key, &e.doc.Textures, func() *gltf.Texture {
		out := &gltf.Texture{Source: &key.image}
		if key.samplerKey != (samplerKey{}) {
			out.Sampler = new(intern(e.samplers, key.samplerKey, &e.doc.Samplers, key.sampler))
		}
		return out
	})
}

func (k samplerKey) sampler() *gltf.Sampler {
	out := &gltf.Sampler{WrapS: wraps[k.wrap[0]], WrapT: wraps[k.wrap[1]]}
	if k.nearest {
		out.MagFilter, out.MinFilter = gltf.MagNearest, gltf.MinNearest
	}
	return out
}

func (e *encoder) image(t *geom.Texture) int {
	index, ok := e.pictures[t.Picture()]
	if !ok {
		index = intern(e.images, sha256.Sum256(t.Data), &e.doc.Images, func() *gltf.Image {
			return &gltf.Image{MimeType: t.MIME, BufferView: new(e.view(t.Data, gltf.TargetNone))}
		})
		e.pictures[t.Picture()] = index
	}
	return index
}
