package gltfio

import (
	"encoding/json"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// specularGlossiness gives m the look of a material in glTF's retired shading model, and reports
// whether source is one.
func (r *mapReader) specularGlossiness(m *geom.Material, source *gltf.Material) bool {
	old := struct {
		DiffuseFactor                             [4]float64
		SpecularFactor                            [3]float64
		GlossinessFactor                          float64
		DiffuseTexture, SpecularGlossinessTexture json.RawMessage
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}, SpecularFactor: [3]float64{1, 1, 1}, GlossinessFactor: 1}
	if !extension(source.Extensions, materialPrefix+"pbrSpecularGlossiness", &old) {
		return false
	}
	m.Color, m.ColorMap, m.Roughness = old.DiffuseFactor, r.read(old.DiffuseTexture), 1-old.GlossinessFactor
	specular := r.read(old.SpecularGlossinessTexture)
	if specular == nil {
		if old.SpecularGlossinessTexture != nil {
			m.Roughness = max(m.Roughness, 0.5) // the lost map would have dulled it
		} else if old.DiffuseTexture == nil {
			m.Color, m.Metallic = metalOf(m.Color, old.SpecularFactor)
		}
		return true
	}
	convert := func(texels []texture.Texel) (color [4]float64, metallic float64) {
		d, s := texels[0].Linear(), texels[1].Linear()
		for i, factor := range old.DiffuseFactor {
			d[i] *= factor
		}
		return metalOf(d, [3]float64{s[0] * old.SpecularFactor[0], s[1] * old.SpecularFactor[1], s[2] * old.SpecularFactor[2]})
	}
	metal := false
	factors, err := texture.Combine(func(texels []texture.Texel) texture.Texel {
		_, metallic := convert(texels)
		metal = metal || metallic > 0
		return texture.Texel{1, 1 - old.GlossinessFactor*texels[1][3], metallic, 1}
	}, m.ColorMap, specular)
	if err != nil {
		return true // the diffuse colour alone is a fair likeness, and a damaged picture is reported when it is reduced
	}
	m.MetallicRoughnessMap, m.Metallic, m.Roughness = factors, 1, 1
	if metal {
		m.Color = [4]float64{1, 1, 1, 1}
		m.ColorMap, r.err = texture.Combine(func(texels []texture.Texel) texture.Texel {
			color, _ := convert(texels)
			return texture.Texel(color).SRGB()
		}, m.ColorMap, specular)
	}
	return true
}

// metalOf returns the base colour and the metalness of a surface. Metal reflects much and scatters
// little. Both are asked for, as many files leave the specular colour white on what is plainly paint.
func metalOf(diffuse [4]float64, specular [3]float64) (color [4]float64, metallic float64) {
	const (
		glossiestPaint, dullestMetal = 0.1, 0.45 // reflectance, seen square on
		darkestPaint, palestMetal    = 0.25, 0.05
	)
	reflects, scatters := max(specular[0], specular[1], specular[2]), max(diffuse[0], diffuse[1], diffuse[2])
	metallic = clamp((reflects-glossiestPaint)/(dullestMetal-glossiestPaint)) * clamp((darkestPaint-scatters)/(darkestPaint-palestMetal))
	for i, s := range specular {
		diffuse[i] += metallic * (s - diffuse[i])
	}
	return diffuse, metallic
}
