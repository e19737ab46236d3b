package export

import (
	"cmp"
	"fmt"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// A channel is one input of a preview surface, from a factor and perhaps one output of a texture.
type channel struct {
	input, kind string
	value       string
	texture     *geom.Texture
	output      string
	colorSpace  string
	scale, bias string
}

var usdWraps = []string{geom.Repeat: "repeat", geom.Clamp: "clamp", geom.Mirror: "mirror"}

func channelsOf(m *geom.Material) []channel {
	const none = "(0, 0, 0, 0)"
	// scalar is a factor times one output of a map.
	scalar := func(input string, factor float64, t *geom.Texture, output string) channel {
		return channel{input, "float", join("", factor), t, output, "raw", tuple(factor, factor, factor, factor), none}
	}
	glow := m.Glow()
	channels := []channel{
		{"diffuseColor", "color3f", tuple(m.Color[:3]...), m.ColorMap, "rgb", "sRGB", tuple(m.Color[:]...), none},
		{"emissiveColor", "color3f", tuple(glow[:]...), m.EmissionMap, "rgb", "sRGB", tuple(append(glow[:], 1)...), none},
		scalar("roughness", m.Roughness, m.MetallicRoughnessMap, "g"),
		scalar("metallic", m.Metallic, m.MetallicRoughnessMap, "b"),
		{"normal", "normal3f", "(0, 0, 1)", m.NormalMap, "rgb", "raw", "(2, 2, 2, 1)", "(-1, -1, -1, 0)"},
	}
	if m.OcclusionMap != nil {
		k := cmp.Or(m.OcclusionMap.Strength, 1)
		channels = append(channels, channel{"occlusion", "float", "1", m.OcclusionMap, "r", "raw", tuple(k, k, k, 1), tuple(1-k, 1-k, 1-k, 0)})
	}
	if index := m.Factor("ior", "ior", 0); index > 0 {
		channels = append(channels, scalar("ior", index, nil, ""))
	}
	if coat, ok := m.Extensions["clearcoat"]; ok {
		channels = append(channels,
			scalar("clearcoat", m.Factor("clearcoat", "clearcoatFactor", 0), coat.Maps["clearcoatTexture"], "r"),
			scalar("clearcoatRoughness", m.Factor("clearcoat", "clearcoatRoughnessFactor", 0), coat.Maps["clearcoatRoughnessTexture"], "g"))
	}
	if blended := m.Blended(); blended.Alpha != geom.Opaque {
		opacity := scalar("opacity", blended.Color[3], m.ColorMap, "a")
		if opacity.colorSpace = "sRGB"; m.Alpha == geom.Opaque {
			opacity.texture = nil
		}
		if channels = append(channels, opacity); blended.Alpha == geom.Cutout {
			channels = append(channels, scalar("opacityThreshold", m.Threshold(), nil, ""))
		}
	}
	return channels
}

// atFullStrength returns a normal map with its strength baked in, as USD allows it no other scale.
func atFullStrength(t *geom.Texture) (*geom.Texture, error) {
	if t == nil || t.Strength == 0 {
		return t, nil
	}
	return texture.Combine(func(texels []texture.Texel) texture.Texel {
		n := r3.Vector{X: t.Strength * (texels[0][0] - 0.5), Y: t.Strength * (texels[0][1] - 0.5), Z: texels[0][2] - 0.5}.Normalize()
		return texture.Texel{(n.X + 1) / 2, (n.Y + 1) / 2, (n.Z + 1) / 2, 1}
	}, t)
}

func (l *layer) material(name string, m geom.Material, colours *palette) (err error) {
	if m.NormalMap, err = atFullStrength(m.NormalMap); err != nil {
		return fmt.Errorf("a texture of the scene: %w", err)
	}
	path := "/World/Looks/" + name
	l.prim(fmt.Sprintf("def Material %q", name), func() {
		l.line("token outputs:surface.connect = <%s/Surface.outputs:surface>", path)
		var textured []channel
		l.prim(`def Shader "Surface"`, func() {
			l.line(`uniform token info:id = "UsdPreviewSurface"`)
			l.line("token outputs:surface")
			for _, c := range channelsOf(&m) {
				l.line("%s inputs:%s = %s", c.kind, c.input, c.value)
				if c.texture != nil {
					l.line("%s inputs:%s.connect = <%s/%s.outputs:%s>", c.kind, c.input, path, c.input, c.output)
					textured = append(textured, c)
				}
			}
		})
		for _, c := range textured {
			var file string
			if file, err = colours.picture(c.texture); err != nil {
				return
			}
			coordinates := l.coordinates(c, path)
			l.prim(fmt.Sprintf("def Shader %q", c.input), func() { l.texture(c, file, path+"/"+coordinates) })
		}
	})
	return err
}

// coordinates writes the shaders that say where a channel's texture is read, and names the last.
func (l *layer) coordinates(c channel, material string) string {
	reader, placer, primvar := c.input+"UV", c.input+"Place", "st"
	if c.texture.SecondUVs {
		primvar = "st1"
	}
	l.prim(fmt.Sprintf("def Shader %q", reader), func() {
		l.line(`uniform token info:id = "UsdPrimvarReader_float2"`)
		l.line("string inputs:varname = %q", primvar)
		l.line("float2 outputs:result")
	})
	t := c.texture.Transform
	if t == (geom.UVTransform{}) {
		return reader
	}
	u, v := t.Apply(0, 1) // USD's origin is at the bottom
	l.prim(fmt.Sprintf("def Shader %q", placer), func() {
		l.line(`uniform token info:id = "UsdTransform2d"`)
		l.line("float2 inputs:in.connect = <%s/%s.outputs:result>", material, reader)
		l.line("float2 inputs:scale = %s", tuple(t.Scale[:]...))
		l.line("float inputs:rotation = %s", join("", t.Rotation*180/math.Pi))
		l.line("float2 inputs:translation = %s", tuple(u, 1-v))
		l.line("float2 outputs:result")
	})
	return placer
}

func (l *layer) texture(c channel, file, coordinates string) {
	l.line(`uniform token info:id = "UsdUVTexture"`)
	l.line("asset inputs:file = @./%s@", file)
	l.line("float2 inputs:st.connect = <%s.outputs:result>", coordinates)
	l.line("token inputs:wrapS = %q", usdWraps[c.texture.Wrap[0]])
	l.line("token inputs:wrapT = %q", usdWraps[c.texture.Wrap[1]])
	l.line("token inputs:sourceColorSpace = %q", c.colorSpace)
	l.line("float4 inputs:scale = %s", c.scale)
	l.line("float4 inputs:bias = %s", c.bias)
	if c.output == "rgb" {
		l.line("float3 outputs:rgb")
	} else {
		l.line("float outputs:%s", c.output)
	}
}
