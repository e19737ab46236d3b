package gltfio

import "math"

// materialPrefix begins the name of each extension that a geom.Material can hold.
const materialPrefix = "KHR_materials_"

// A property is what glTF allows under one name in a material's extension: a map, or some numbers.
type property struct {
	count     int // of numbers; none for a map
	low, high float64
}

var (
	aMap    = property{}
	aShare  = property{1, 0, 1}
	aColor  = property{3, 0, 1}
	aSize   = property{1, 0, math.MaxFloat32}
	anIndex = property{1, 1, math.MaxFloat32} // of refraction
)

// materialExtensions is all that is carried from a file to a scene. It is a list of what is
// known, because a scene must be valid whatever its models held.
var materialExtensions = map[string]map[string]property{
	"anisotropy": {"anisotropyStrength": aShare, "anisotropyRotation": {1, -math.MaxFloat32, math.MaxFloat32}, "anisotropyTexture": aMap},
	"clearcoat": {
		"clearcoatFactor": aShare, "clearcoatTexture": aMap, "clearcoatNormalTexture": aMap,
		"clearcoatRoughnessFactor": aShare, "clearcoatRoughnessTexture": aMap,
	},
	"diffuse_transmission": {
		"diffuseTransmissionFactor": aShare, "diffuseTransmissionTexture": aMap,
		"diffuseTransmissionColorFactor": aColor, "diffuseTransmissionColorTexture": aMap,
	},
	"dispersion":        {"dispersion": aSize},
	"emissive_strength": {"emissiveStrength": aSize},
	"ior":               {"ior": anIndex},
	"iridescence": {
		"iridescenceFactor": aShare, "iridescenceTexture": aMap, "iridescenceIor": anIndex,
		"iridescenceThicknessMinimum": aSize, "iridescenceThicknessMaximum": aSize, "iridescenceThicknessTexture": aMap,
	},
	"sheen":        {"sheenColorFactor": aColor, "sheenColorTexture": aMap, "sheenRoughnessFactor": aShare, "sheenRoughnessTexture": aMap},
	"specular":     {"specularFactor": aShare, "specularTexture": aMap, "specularColorFactor": {3, 0, math.MaxFloat32}, "specularColorTexture": aMap},
	"transmission": {"transmissionFactor": aShare, "transmissionTexture": aMap},
	"unlit":        {},
	"volume":       {"thicknessFactor": aSize, "thicknessTexture": aMap, "attenuationDistance": {1, 1e-9, math.MaxFloat32}, "attenuationColor": aColor},
}

// admit returns values within the property's range, or nil if they are not of its kind. A zero
// where none is allowed is an exporter's way to say "not set".
func (p property) admit(values []float64) []float64 {
	if p == aMap || len(values) < p.count || values[0] == 0 && p.low > 0 {
		return nil
	}
	out := make([]float64, p.count)
	for i := range out {
		if out[i] = p.low; values[i] > p.low {
			out[i] = min(values[i], p.high)
		}
	}
	return out
}
