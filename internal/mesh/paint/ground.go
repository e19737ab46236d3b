package paint

import (
	"cmp"
	"embed"
	"strings"

	"setpiece/geom"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/pattern"
)

//go:embed grounds.toml
var groundData embed.FS

type ground struct {
	Color, Grain string
	Roughness    float64
	Indoor       bool
}

var grounds = knowledge.Define(groundData, func(files []knowledge.File[struct{ Grounds map[string]ground }]) (map[string]ground, error) {
	all := map[string]ground{}
	for _, file := range files {
		for name, g := range knowledge.Sorted(file.Data.Grounds) {
			if parseHex(strings.TrimPrefix(g.Color, "#")) == nil {
				return nil, file.At("grounds", name).Errorf("its color is %q; give #rrggbb", g.Color)
			}
			if err := checkPattern(file.At("grounds", name), g.Grain); err != nil {
				return nil, err
			}
			all[name] = g
		}
	}
	return all, nil
})

// OfGround returns the linear colour that a ground has on average.
func OfGround(name string) [3]float64 {
	color, _ := Linear(grounds()[name].Color)
	return color
}

// Indoor reports whether a ground is a studio's floor when there is no room. The others lie under the sky.
func Indoor(ground string) bool { return ground == "" || grounds()[ground].Indoor }

// Ground gives a material the roughness of a ground, and returns the pattern that it has in files, or nil.
func Ground(name string, m *geom.Material) *pattern.Pattern {
	m.Roughness = cmp.Or(grounds()[name].Roughness, 0.9)
	return pattern.Named(grounds()[name].Grain)
}
