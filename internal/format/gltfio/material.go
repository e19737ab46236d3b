package gltfio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
)

// A material is a surface, and the sets of a primitive's texture coordinates that its maps use.
type material struct {
	*geom.Material
	sets []int // those that become a part's UVs and UVs2, in the order of first use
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
	r := &mapReader{file: f}
	m := r.core(source)
	for _, name := range slices.Sorted(maps.Keys(materialExtensions)) {
		r.extension(m, source, name)
	}
	if r.err != nil {
		return nil, r.err
	}
	if _, unlit := m.Extensions["unlit"]; unlit { // what shows where it is lit all the same
		m.Metallic, m.Roughness = 0, 1
	}
	if reflect.DeepEqual(*m, plain) {
		m = nil
	}
	f.materials[*index] = &material{m, r.sets}
	return f.materials[*index], nil
}

// core reads what a material has without its extensions, from whichever shading model it uses.
func (r *mapReader) core(source *gltf.Material) *geom.Material {
	m := &geom.Material{Name: source.Name, Emission: source.EmissiveFactor, OneSided: !source.DoubleSided}
	if !r.specularGlossiness(m, source) {
		pbr := cmp.Or(source.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
		m.Color, m.Metallic, m.Roughness = pbr.BaseColorFactorOrDefault(), pbr.MetallicFactorOrDefault(), pbr.RoughnessFactorOrDefault()
		m.ColorMap, m.MetallicRoughnessMap = r.read(pbr.BaseColorTexture), r.read(pbr.MetallicRoughnessTexture)
		if pbr.MetallicRoughnessTexture != nil && m.MetallicRoughnessMap == nil {
			m.Metallic = 0 // a factor that was meant to be multiplied by a map is wrong without it
		}
	}
	m.EmissionMap, m.NormalMap, m.OcclusionMap = r.read(source.EmissiveTexture), r.read(source.NormalTexture), r.read(source.OcclusionTexture)
	if source.EmissiveTexture != nil && m.EmissionMap == nil {
		m.Emission = [3]float64{}
	}
	switch cutoff := source.AlphaCutoffOrDefault(); {
	case source.AlphaMode == gltf.AlphaBlend:
		m.Alpha = geom.Blend
	case source.AlphaMode == gltf.AlphaMask && cutoff > 0:
		if m.Alpha = geom.Cutout; cutoff != m.Threshold() {
			m.Cutoff = cutoff
		}
	}
	return m
}

// extension adds the named one of materialExtensions to m, if source has it.
func (r *mapReader) extension(m *geom.Material, source *gltf.Material, name string) {
	var fields map[string]json.RawMessage
	if !extension(source.Extensions, materialPrefix+name, &fields) {
		return
	}
	var e geom.Extension
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch p, known := materialExtensions[name][key]; {
		case !known:
		case p == aMap:
			if t := r.read(fields[key]); t != nil {
				set(&e.Maps, key, t)
			}
		default:
			if values := p.admit(numbersIn(fields[key])); values != nil {
				set(&e.Factors, key, values)
			}
		}
	}
	set(&m.Extensions, name, e)
}

// numbersIn returns a JSON number or list of numbers, and nil for anything else.
func numbersIn(text json.RawMessage) []float64 {
	var list []float64
	if json.Unmarshal(text, &list) == nil {
		return list
	}
	if one := 0.0; json.Unmarshal(text, &one) == nil {
		return []float64{one}
	}
	return nil
}

// set stores a value in a map that may not have been made yet.
func set[M ~map[string]V, V any](m *M, key string, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// coordinates returns the attribute that gives a part's UVs, at 0, or its UVs2.
func (m *material) coordinates(which int) string {
	switch {
	case which < len(m.sets):
		return fmt.Sprint("TEXCOORD_", m.sets[which])
	case which == 0:
		return gltf.TEXCOORD_0
	}
	return ""
}
