package meshfile

import (
	"bytes"
	"math"
	"strings"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// A dialect is the way in which a program writes or reads MTL files, which the format leaves open.
type dialect int

const (
	common    dialect = iota // colours are sRGB
	blender                  // colours are linear, and old statements hold the sockets of its shader
	sweetHome                // as common, and most statements go unread
)

// An mtlEntry is the statements of one material, by their keywords in lower case.
type mtlEntry struct {
	name    string
	dialect dialect
	numbers map[string][]float64
	maps    map[string]mtlMap
}

// An mtlMap is a statement that names a picture.
type mtlMap struct {
	file string
	geom.Sampling
	strength float64
	channel  string
}

// mapKeywords gives the usual keyword for each of those that name a picture.
var mapKeywords = map[string]string{
	"map_kd": "map_kd", "map_ke": "map_ke", "map_emissive": "map_ke", "map_d": "map_d", "map_opacity": "map_d",
	"map_bump": "bump", "bump": "bump", "norm": "norm", "map_norm": "norm", "map_normal": "norm", "map_kn": "norm",
	"map_ns": "map_ns", "map_pr": "map_pr", "map_pm": "map_pm", "map_refl": "refl", "refl": "refl", "map_ao": "map_ao",
}

// sweetHomeKeywords is what is read of a Sweet Home 3D library. Its models passed through many
// exporters, and their other statements are mostly leftovers.
var sweetHomeKeywords = map[string]bool{"kd": true, "map_kd": true, "d": true, "tr": true, "ns": true, "pr": true, "pm": true}

// parseMTL returns the materials of a file.
func parseMTL(data []byte, d dialect) (entries []*mtlEntry) {
	if head := bytes.TrimPrefix(data, []byte("\ufeff")); d == common && (bytes.HasPrefix(head, []byte("# Blender")) || bytes.HasPrefix(head, []byte("# Setpiece"))) {
		d = blender
	}
	for _, words := range lines(data) {
		key, args := strings.ToLower(string(words[0])), words[1:]
		if key == "newmtl" {
			entries = append(entries, &mtlEntry{join(args), d, map[string][]float64{}, map[string]mtlMap{}})
		} else if len(entries) > 0 && len(args) > 0 && (d != sweetHome || sweetHomeKeywords[key]) {
			entries[len(entries)-1].add(key, args)
		}
	}
	return entries
}

func (e *mtlEntry) add(key string, args [][]byte) {
	if usual, ok := mapKeywords[key]; ok {
		m := parseMap(args)
		if e.dialect == sweetHome {
			m.Sampling = geom.Sampling{}
		}
		e.maps[usual] = m
		return
	}
	var v [3]float32
	n := numbers(args, v[:])
	if n == 0 || key == "tr" && v[0] >= 1 { // at 1, the exporter meant "d"
		return
	}
	if key == "tr" {
		key, v[0] = "d", 1-v[0]
	}
	e.numbers[key] = []float64{float64(v[0]), float64(v[min(1, n-1)]), float64(v[n-1])}
}

// parseMap reads options such as "-s 2 2 1", and then the name of a file, which may have spaces in it.
func parseMap(args [][]byte) mtlMap {
	m, scale, offset := mtlMap{strength: 1}, [3]float32{1, 1, 1}, [3]float32{}
	if n := len(args); n > 2 && string(args[n-2]) == "-bm" { // some exporters put it last
		args = append([][]byte{args[n-2], args[n-1]}, args[:n-2]...)
	}
	for len(args) > 2 && args[0][0] == '-' {
		values, v := args[1:len(args)-1], [3]float32{}
		used := numbers(values, v[:])
		switch string(args[0]) {
		case "-s":
			copy(scale[:], v[:used])
		case "-o":
			copy(offset[:], v[:used])
		case "-bm":
			m.strength, used = float64(v[0]), 1
		case "-imfchan":
			m.channel = string(values[0])
		case "-clamp":
			if string(values[0]) == "on" {
				m.Wrap = [2]geom.Wrap{geom.Clamp, geom.Clamp}
			}
		}
		args = args[1+max(1, used):]
	}
	if su, sv := float64(scale[0]), float64(scale[1]); su != 1 || sv != 1 || offset[0] != 0 || offset[1] != 0 {
		// OBJ counts v from the bottom.
		m.Transform = geom.UVTransform{Scale: [2]float64{su, sv}, Offset: [2]float64{float64(offset[0]), 1 - sv - float64(offset[1])}}
	}
	m.file = strings.Trim(join(args), `"`)
	return m
}

// number returns the first number of a statement, or otherwise.
func (e *mtlEntry) number(key string, otherwise float64) float64 {
	if v := e.numbers[key]; v != nil {
		return v[0]
	}
	return otherwise
}

func share(v float64) float64 { return min(max(v, 0), 1) }

// color returns three numbers, divided by k, as a linear colour.
func (e *mtlEntry) color(v []float64, k float64) (rgb [3]float64) {
	for i := range rgb {
		if rgb[i] = share(v[i] / k); e.dialect != blender {
			rgb[i] = texture.Linear(rgb[i])
		}
	}
	return rgb
}

// roughnessOf converts a gloss, from 0 to 1. Exporters agree on little but that higher is
// glossier, so the range is kept moderate.
func roughnessOf(gloss float64) float64 { return 0.8 - 0.5*gloss }

// factors returns the material without its maps.
func (e *mtlEntry) factors() *geom.Material {
	m := &geom.Material{Name: e.name, Color: [4]float64{0.6, 0.6, 0.6, share(e.number("d", 1))}, Roughness: 0.7}
	if kd := e.numbers["kd"]; kd != nil {
		*(*[3]float64)(m.Color[:3]) = e.color(kd, 1)
	}
	if ke := e.numbers["ke"]; ke != nil {
		strength := max(ke[0], ke[1], ke[2], 1)
		if m.Emission = e.color(ke, strength); strength > 1 {
			m.SetFactor("emissive_strength", "emissiveStrength", strength)
		}
	}
	if ns := e.numbers["ns"]; ns != nil {
		gloss := math.Sqrt(share(ns[0] / 1000))
		if m.Roughness = roughnessOf(gloss); e.dialect == blender {
			m.Roughness = 1 - gloss
		}
	}
	if illum, ka := e.number("illum", 2), e.number("ka", 0); e.dialect == blender && (illum == 3 || illum == 6) {
		m.Metallic = share(ka)
	}
	m.Roughness, m.Metallic = share(e.number("pr", m.Roughness)), share(e.number("pm", m.Metallic))
	if coat := e.number("pc", 0); coat > 0 {
		m.SetFactor("clearcoat", "clearcoatFactor", share(coat))
		m.SetFactor("clearcoat", "clearcoatRoughnessFactor", share(e.number("pcr", 0)))
	}
	if sheen := share(e.number("ps", 0)); sheen > 0 {
		m.SetFactor("sheen", "sheenColorFactor", sheen, sheen, sheen)
		m.SetFactor("sheen", "sheenRoughnessFactor", 0.5)
	}
	e.glaze(m)
	return m
}

// glaze makes m as clear as its statements say. Many exporters write Tf, Ni or an illum of 4 or 7
// for every material, so none of them means glass alone.
func (e *mtlEntry) glaze(m *geom.Material) {
	const glassRoughness = 0.15
	tf, illum, index := e.numbers["tf"], e.number("illum", 2), e.number("ni", 1)
	switch {
	case tf == nil || m.Color[3] < 1 || max(tf[0], tf[1], tf[2]) <= 0:
	case e.dialect == blender: // Tf is its transmission
		m.SetFactor("transmission", "transmissionFactor", share(tf[0]))
	case (illum == 6 || illum == 7) && index > 1: // the models with refraction, in which Tf is the tint
		m.SetFactor("transmission", "transmissionFactor", 1)
		*(*[3]float64)(m.Color[:3]) = e.color(tf, max(tf[0], tf[1], tf[2]))
	case (illum == 4 || illum == 9) && e.numbers["d"] == nil: // Maya writes its opacity there
		m.Color[3] = max(share((tf[0]+tf[1]+tf[2])/3), 0.1)
	}
	if m.Color[3] < 0.99 {
		m.Alpha = geom.Blend
	}
	if m.Transmission() > 0 && index > 1 {
		m.SetFactor("ior", "ior", index)
	}
	if m.IsClear() && e.dialect != blender && (e.numbers["pr"] == nil || e.dialect == sweetHome) {
		m.Roughness = min(m.Roughness, glassRoughness)
	}
}
