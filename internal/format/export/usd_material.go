package export

import (
	"fmt"

	"setpiece/geom"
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

func channelsOf(m *geom.Material) []channel {
	const none = "(0, 0, 0, 0)"
	color, emission, factors := tuple(m.Color[:]...), tuple(append(m.Emission[:], 1)...), tuple(1, m.Roughness, m.Metallic, 1)
	channels := []channel{
		{"diffuseColor", "color3f", tuple(m.Color[:3]...), m.ColorMap, "rgb", "sRGB", color, none},
		{"emissiveColor", "color3f", tuple(m.Emission[:]...), m.EmissionMap, "rgb", "sRGB", emission, none},
		{"roughness", "float", join("", m.Roughness), m.MetallicRoughnessMap, "g", "raw", factors, none},
		{"metallic", "float", join("", m.Metallic), m.MetallicRoughnessMap, "b", "raw", factors, none},
		{"normal", "normal3f", "(0, 0, 1)", m.NormalMap, "rgb", "raw", "(2, 2, 2, 1)", "(-1, -1, -1, 0)"},
	}
	if m.Alpha != geom.Opaque {
		channels = append(channels, channel{"opacity", "float", join("", m.Color[3]), m.ColorMap, "a", "sRGB", color, none})
	}
	if m.Alpha == geom.Cutout {
		channels = append(channels, channel{input: "opacityThreshold", kind: "float", value: "0.5"})
	}
	return channels
}

func (l *layer) material(name string, m *geom.Material, colours *palette) (err error) {
	path := "/World/Looks/" + name
	l.prim(fmt.Sprintf("def Material %q", name), func() {
		l.line("token outputs:surface.connect = <%s/Surface.outputs:surface>", path)
		var textured []channel
		l.prim(`def Shader "Surface"`, func() {
			l.line(`uniform token info:id = "UsdPreviewSurface"`)
			l.line("token outputs:surface")
			for _, c := range channelsOf(m) {
				l.line("%s inputs:%s = %s", c.kind, c.input, c.value)
				if c.texture != nil {
					l.line("%s inputs:%s.connect = <%s/%s.outputs:%s>", c.kind, c.input, path, c.input, c.output)
					textured = append(textured, c)
				}
			}
		})
		if len(textured) > 0 {
			l.prim(`def Shader "UV"`, func() {
				l.line(`uniform token info:id = "UsdPrimvarReader_float2"`)
				l.line(`string inputs:varname = "st"`)
				l.line("float2 outputs:result")
			})
		}
		for _, c := range textured {
			var file string
			if file, err = colours.picture(c.texture); err != nil {
				return
			}
			l.prim(fmt.Sprintf("def Shader %q", c.input), func() { l.texture(c, file, path) })
		}
	})
	return err
}

func (l *layer) texture(c channel, file, material string) {
	l.line(`uniform token info:id = "UsdUVTexture"`)
	l.line("asset inputs:file = @./%s@", file)
	l.line("float2 inputs:st.connect = <%s/UV.outputs:result>", material)
	l.line(`token inputs:wrapS = "repeat"`)
	l.line(`token inputs:wrapT = "repeat"`)
	l.line("token inputs:sourceColorSpace = %q", c.colorSpace)
	l.line("float4 inputs:scale = %s", c.scale)
	l.line("float4 inputs:bias = %s", c.bias)
	if c.output == "rgb" {
		l.line("float3 outputs:rgb")
	} else {
		l.line("float outputs:%s", c.output)
	}
}
