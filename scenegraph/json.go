package scenegraph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"setpiece/internal/base/loosejson"
	"setpiece/internal/base/textfile"
)

// Decode reads and validates a graph. It accepts JSON as people save it: in UTF-8 or UTF-16,
// with comments, trailing commas, any letter case, numbers in quotes and nulls. Unknown fields
// and newer versions are refused with an [*InvalidError].
func Decode(data []byte) (*Graph, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return decode(text)
}

// ReadFile is [Decode] for a file. It makes relative asset paths absolute, against the folder
// that holds the file.
func ReadFile(path string) (*Graph, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	g, err := decode(text)
	if err != nil {
		if bad, ok := errors.AsType[*InvalidError](err); ok {
			bad.File = path
		}
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	for i := range g.Objects {
		g.Objects[i].Asset = resolveAsset(dir, g.Objects[i].Asset)
	}
	if !slices.Contains(Panoramas(), g.Light.HDRI) {
		g.Light.HDRI = resolveAsset(dir, g.Light.HDRI)
	}
	return g, nil
}

// Encode returns g as indented JSON, marked with the current version.
func Encode(g *Graph) ([]byte, error) {
	out := *g
	out.Version = Version
	if out.Objects == nil {
		out.Objects = []Object{}
	}
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(out); err != nil {
		return nil, fmt.Errorf("encoding the graph: %w", err)
	}
	return buf.Bytes(), nil
}

func decode(text string) (*Graph, error) {
	value, err := loosejson.Parse(text)
	if syntax, ok := errors.AsType[loosejson.Problem](err); ok {
		return nil, invalid(Problem(syntax))
	}
	// A newer version is the real cause of any unknown field, so it is reported alone.
	if top, ok := value.(loosejson.Object); ok {
		if v, err := strconv.ParseFloat(fmt.Sprint(top.Field("version")), 64); err == nil && v > Version {
			return nil, invalid(newerVersion(v))
		}
	}
	g := new(Graph)
	var problems []Problem
	for _, p := range loosejson.Bind(value, g) {
		problems = append(problems, Problem(p))
	}
	if len(problems) > 0 {
		return nil, invalid(problems...)
	}
	g.normalize()
	if err := g.Validate(); err != nil {
		return nil, err
	}
	return g, nil
}

func newerVersion(v float64) Problem {
	return Problem{"version", fmt.Sprintf("version %v is newer than this release reads (%d)", v, Version), "update Setpiece"}
}

// normalize gives keywords their standard spelling, and references the letter case of their ids.
func (g *Graph) normalize() {
	g.Version = max(g.Version, Version)
	keyword(&g.Duplicate)
	keyword(&g.Ground)
	keyword(&g.Light.Time)
	keyword(&g.Light.Weather)
	keyword(&g.Light.Setup)
	keyword(&g.Light.Tone)
	keyword(&g.Light.From)
	for i := range g.Cameras {
		keyword(&g.Cameras[i].Shot)
		keyword(&g.Cameras[i].Angle)
		keyword(&g.Cameras[i].Side)
	}
	if g.Site != nil {
		for i := range g.Site.Spaces {
			keyword(&g.Site.Spaces[i].Ground)
			keyword(&g.Site.Spaces[i].Shape)
		}
		for i := range g.Site.Features {
			keyword(&g.Site.Features[i].Ground)
		}
	}
	exact, folded := map[string]bool{}, map[string]string{}
	for _, place := range places {
		folded[place] = place
	}
	for i := range g.Objects {
		o := &g.Objects[i]
		keyword(&o.Size)
		keyword(&o.Arrangement)
		keyword(&o.Posture)
		lower := strings.ToLower(o.ID)
		if _, clash := folded[lower]; clash {
			folded[lower] = ""
		} else {
			folded[lower] = o.ID
		}
		exact[o.ID] = true
	}
	for i := range g.Relations {
		r := &g.Relations[i]
		keyword(&r.Type)
		keyword(&r.Frame)
		r.Part = strings.ToLower(r.Part)
		for _, ref := range []*string{&r.Subject, &r.Target, &r.Second} {
			id, _ := SplitCopy(*ref)
			if known := folded[strings.ToLower(id)]; known != "" && !exact[id] {
				*ref = known + (*ref)[len(id):]
			}
		}
	}
}

func keyword[S ~string](word *S) {
	parts := strings.FieldsFunc(strings.ToLower(string(*word)), func(r rune) bool { return r == '_' || unicode.IsSpace(r) })
	if slices.Equal(parts, []string{"none"}) {
		parts = nil
	}
	*word = S(strings.Join(parts, "-"))
}

// resolveAsset anchors a relative path at dir. A scheme has two letters or more, which tells
// "sh3d:chair" from a Windows drive.
func resolveAsset(dir, asset string) string {
	scheme, _, found := strings.Cut(asset, ":")
	if asset == "" || filepath.IsAbs(asset) || found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\.#`) {
		return asset
	}
	file, _, _ := strings.Cut(asset, "#")
	return filepath.Join(dir, strings.ReplaceAll(file, `\`, "/")) + asset[len(file):]
}
