package setpiece

import (
	"cmp"
	"runtime/debug"

	"setpiece/supervisor"
)

// version is set for a release with -ldflags "-X setpiece.version=…".
var version string

// ProgramVersion returns that of the release, or else the commit that the program was built from.
func ProgramVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// A Provenance says what made a result, so that it can be made again.
type Provenance struct {
	Program  string         `json:"program"` // its [ProgramVersion]
	Settings map[string]any `json:"settings"`
	// Models are the names of the language, vision and image models, by those words.
	Models map[string]string `json:"models,omitempty"`
	// Library is a hash of the user's own knowledge, and of the names and sizes of the files that 3D models may come from.
	Library string `json:"library,omitempty"`
}

// Provenance returns that of what is made with these options. It holds no key, address or path.
func (o Options) Provenance() Provenance {
	review := cmp.Or(o.Review, &ReviewConfig{})
	s := cmp.Or(review.Settings, new(supervisor.DefaultSettings()))
	p := Provenance{Program: ProgramVersion(), Library: o.sources(nil).Hash(), Settings: map[string]any{
		"seed": o.Seed, "alpha": s.Alpha, "beta": s.Beta, "max-move": s.MaxMove, "threshold": s.Threshold, "rounds": s.Rounds,
	}}
	set := func(name string, value any, given bool) {
		if given {
			p.Settings[name] = value
		}
	}
	set("furnish", o.Furnish, o.Furnish || o.Unfurnished)
	set("vary-models", true, o.VaryModels)
	set("method", o.Method, o.Method != "")
	set("ablate", o.Ablate, len(o.Ablate) > 0)
	set("sources", o.sources(nil).Names, o.Assets != nil && len(o.Assets.Sources) > 0)
	set("votes", review.Votes, review.Votes > 1)
	set("no-vision", true, review.GeometryOnly)
	if r := o.Render; r != nil {
		set("quality", r.Quality, r.Quality != "")
		set("width", r.Width, r.Width > 0)
		set("height", r.Height, r.Height > 0)
	}
	if m := o.Model; m != nil {
		p.Models = map[string]string{"language": m.Name, "vision": cmp.Or(m.Vision, m.Name), "image": m.Image}
		set("temperature", m.Temperature, m.Temperature != nil)
	}
	return p
}
