package gltfio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

// A material is a surface, and how a primitive's texture coordinates reach its maps. A part has
// one set of coordinates, so those of the first map serve, and maps on another set are dropped.
type material struct {
	*geom.Material
	set       int
	mapped    bool
	transform *uvTransform
}

// A uvTransform is the KHR_texture_transform extension.
type uvTransform struct {
	Offset, Scale [2]float64
	Rotation      float64
	TexCoord      *int
}

func (m *material) coordinates() string { return fmt.Sprint("TEXCOORD_", m.set) }

func (m *material) uv(raw []float32) [2]float32 {
	uv := [2]float32(raw)
	if t := m.transform; t != nil {
		sin, cos := math.Sincos(t.Rotation)
		u, v := float64(uv[0])*t.Scale[0], float64(uv[1])*t.Scale[1]
		uv = [2]float32{float32(cos*u + sin*v + t.Offset[0]), float32(cos*v - sin*u + t.Offset[1])}
	}
	if !isFinite(uv[0]) || !isFinite(uv[1]) {
		return [2]float32{}
	}
	return uv
}

func (f *File) material(index *int) (*material, error) {
	if index == nil {
		return &material{}, nil
	}
	if m, ok := f.materials[*index]; ok {
		return m, nil
	}
	source, err := at(f.doc.Materials, *index, "material")
	if err != nil {
		return nil, err
	}
	pbr := metallicRoughness(source)
	m := &material{Material: &geom.Material{
		Name:      source.Name,
		Color:     pbr.BaseColorFactorOrDefault(),
		Metallic:  pbr.MetallicFactorOrDefault(),
		Roughness: pbr.RoughnessFactorOrDefault(),
		Emission:  source.EmissiveFactor,
	}}
	for ours, theirs := range alphaModes {
		if theirs == source.AlphaMode {
			m.Alpha = ours
		}
	}
	var glass struct{ TransmissionFactor float64 }
	if extension(source.Extensions, "KHR_materials_transmission", &glass) && glass.TransmissionFactor > 0 {
		m.Alpha, m.Color[3] = geom.Blend, m.Color[3]*(1-0.75*clamp(glass.TransmissionFactor))
	}
	var normal *gltf.TextureInfo
	if t := source.NormalTexture; t != nil && t.Index != nil {
		normal = &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
	}
	slots := []**geom.Texture{&m.ColorMap, &m.EmissionMap, &m.NormalMap, &m.MetallicRoughnessMap}
	for i, info := range []*gltf.TextureInfo{pbr.BaseColorTexture, source.EmissiveTexture, normal, pbr.MetallicRoughnessTexture} {
		if info != nil && m.adopt(info) {
			if *slots[i], err = f.texture(info.Index); err != nil {
				return nil, err
			}
		}
	}
	// A factor that was meant to be multiplied by a map is wrong without it.
	if source.EmissiveTexture != nil && m.EmissionMap == nil {
		m.Emission = [3]float64{}
	}
	if pbr.MetallicRoughnessTexture != nil && m.MetallicRoughnessMap == nil {
		m.Metallic = 0
	}
	if *m.Material == plain {
		m.Material = nil
	}
	f.materials[*index] = m
	return m, nil
}

// adopt reports whether a map can use the material's coordinates. The first map chooses them.
func (m *material) adopt(info *gltf.TextureInfo) bool {
	set := info.TexCoord
	transform := &uvTransform{Scale: [2]float64{1, 1}}
	if !extension(info.Extensions, "KHR_texture_transform", transform) {
		transform = nil
	} else if transform.TexCoord != nil {
		set = *transform.TexCoord
	}
	if !m.mapped {
		m.set, m.transform, m.mapped = set, transform, true
	}
	return set == m.set
}

// metallicRoughness returns a material's factors, from whichever shading model it uses.
func metallicRoughness(m *gltf.Material) gltf.PBRMetallicRoughness {
	old := struct {
		DiffuseFactor    *[4]float64
		DiffuseTexture   *gltf.TextureInfo
		GlossinessFactor float64
	}{GlossinessFactor: 0.5}
	if extension(m.Extensions, "KHR_materials_pbrSpecularGlossiness", &old) {
		return gltf.PBRMetallicRoughness{
			BaseColorFactor: old.DiffuseFactor, BaseColorTexture: old.DiffuseTexture,
			MetallicFactor: new(0.0), RoughnessFactor: new(1 - old.GlossinessFactor),
		}
	}
	pbr := *cmp.Or(m.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	if m.Extensions["KHR_materials_unlit"] != nil {
		pbr.MetallicFactor, pbr.RoughnessFactor = new(0.0), new(1.0)
	}
	return pbr
}

// texture returns a texture's picture. One that is missing or damaged gives nil and a warning,
// since the model is still worth having.
func (f *File) texture(index int) (*geom.Texture, error) {
	t, err := at(f.doc.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	var webp struct{ Source *int }
	extension(t.Extensions, "EXT_texture_webp", &webp)
	source := cmp.Or(t.Source, webp.Source)
	if source == nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: texture %d is left out: it has no PNG, JPEG or WebP picture; export it with one", f.name, index))
		return nil, nil
	}
	picture, ok := f.images[*source]
	if !ok {
		picture, err = f.image(*source)
		if errors.Is(err, texture.ErrTooLarge) || errors.Is(err, modelio.ErrTooLarge) {
			return nil, fmt.Errorf("image %d: %w", *source, err)
		}
		if err != nil {
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s: image %d is left out: %v", f.name, *source, err))
		}
		f.images[*source] = picture
	}
	return picture, nil
}

func (f *File) image(index int) (*geom.Texture, error) {
	image, err := at(f.doc.Images, index, "image")
	if err != nil {
		return nil, err
	}
	var data []byte
	if image.BufferView != nil {
		data, _, err = f.view(*image.BufferView)
		data = bytes.Clone(data) // or the picture would keep the whole file in memory
	} else {
		data, err = f.resource(image.URI)
	}
	if err != nil {
		return nil, err
	}
	return texture.New(data)
}
