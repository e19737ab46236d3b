package geom

// A Material is a metallic-roughness surface, as in glTF. Each map multiplies its factor.
// Both sides of a triangle are always drawn.
type Material struct {
	Name      string
	Color     [4]float64 // linear RGB and opacity
	Metallic  float64
	Roughness float64
	Emission  [3]float64 // linear RGB, each at most 1
	Alpha     AlphaMode

	ColorMap             *Texture // sRGB and opacity
	NormalMap            *Texture
	MetallicRoughnessMap *Texture // roughness in green, metalness in blue
	EmissionMap          *Texture // sRGB
}

// An AlphaMode says what a material's opacity does.
type AlphaMode int

// The alpha modes of glTF.
const (
	Opaque AlphaMode = iota // opacity is ignored
	Cutout                  // drawn only where opacity is at least a half
	Blend                   // see-through
)

// A Texture is an encoded picture that repeats in both directions.
type Texture struct {
	MIME string // "image/png" or "image/jpeg"
	Data []byte
}
