package batch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece"
	"setpiece/blender"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/layout"
	"setpiece/supervisor"
)

// Settings are what decides a scene, beside its prompt and seed. They hold no key and no address,
// and nothing that only says how this machine does the work.
//
// Their JSON is hashed into every record. A new field must be left out of it at its default, or
// every stored batch would be made again.
type Settings struct {
	Method      layout.Method `json:"method"`
	Ablate      []string      `json:"ablate,omitempty"`
	Furnish     bool          `json:"furnish,omitempty"`
	Unfurnished bool          `json:"unfurnished,omitempty"`
	VaryModels  bool          `json:"vary_models,omitempty"`

	Model       string   `json:"model,omitempty"` // empty for the built-in grammar
	VisionModel string   `json:"vision_model,omitempty"`
	ImageModel  string   `json:"image_model,omitempty"`
	Temperature *float64 `json:"temperature,omitempty"`

	Sources       []string `json:"sources,omitempty"`
	Assets        []string `json:"assets,omitempty"`
	NonCommercial bool     `json:"non_commercial,omitempty"`
	// Inputs is a hash of the files that Assets, the libraries and Examples hold, and of the
	// image-to-3D command.
	Inputs string `json:"inputs"`

	Rounds    int     `json:"rounds"`
	Threshold float64 `json:"threshold"`
	Alpha     float64 `json:"alpha"`
	Beta      float64 `json:"beta"`
	MaxMove   float64 `json:"max_move"`
	Votes     int     `json:"votes"`
	NoVision  bool    `json:"no_vision,omitempty"`
	Examples  string  `json:"examples,omitempty"`

	Pictures *Pictures `json:"pictures,omitempty"` // nil for none
	// Sequel holds the settings of the [Sequel] that each scene gets, if any.
	Sequel json.RawMessage `json:"sequel,omitempty"`
}

// Pictures are the settings that change a run's pictures, and not its scene.
type Pictures struct {
	Quality     blender.Quality `json:"quality"`
	Width       int             `json:"width,omitempty"`
	Height      int             `json:"height,omitempty"`
	Transparent bool            `json:"transparent,omitempty"`
	Turntable   int             `json:"turntable,omitempty"`
	Passes      bool            `json:"passes,omitempty"`
}

// SettingsOf returns the settings that some options hold.
func SettingsOf(o setpiece.Options) Settings {
	assets, review := cmp.Or(o.Assets, &setpiece.AssetConfig{}), cmp.Or(o.Review, &setpiece.ReviewConfig{})
	score := cmp.Or(review.Settings, new(supervisor.DefaultSettings()))
	s := Settings{
		Method: cmp.Or(o.Method, layout.Contact), Ablate: slices.Compact(slices.Sorted(slices.Values(o.Ablate))), Furnish: o.Furnish, Unfurnished: o.Unfurnished,
		VaryModels: o.VaryModels, Sources: assets.Sources, NonCommercial: assets.Objaverse.NonCommercial,
		Rounds: score.Rounds, Threshold: score.Threshold, Alpha: score.Alpha, Beta: score.Beta, MaxMove: score.MaxMove,
		Votes: cmp.Or(review.Votes, 1), NoVision: review.GeometryOnly, Examples: absolute(review.Examples),
	}
	for _, path := range assets.Paths {
		s.Assets = append(s.Assets, absolute(path))
	}
	s.Inputs = digest([]any{stamps(slices.Concat(s.Assets, assets.Libraries, []string{s.Examples})...), assets.Generate.ImageTo3D})
	if m := o.Model; m != nil {
		s.Model, s.VisionModel, s.ImageModel, s.Temperature = cmp.Or(m.Name, llm.DefaultModel), m.Vision, m.Image, m.Temperature
	}
	if r := o.Render; r != nil {
		s.Pictures = &Pictures{cmp.Or(r.Quality, blender.QualityStandard), r.Width, r.Height, r.Transparent, r.Turntable, r.Passes}
	}
	return s
}

// apply returns options with these settings, and with the server, limits, cache and programs of
// this machine's own. They share no loaded model with those.
func (s Settings) apply(local setpiece.Options) (setpiece.Options, error) {
	a := cmp.Or(local.Assets, &setpiece.AssetConfig{})
	o := setpiece.Options{
		CacheDir: local.CacheDir, DataDir: local.DataDir, Method: s.Method, Ablate: s.Ablate, Furnish: s.Furnish, Unfurnished: s.Unfurnished,
		VaryModels: s.VaryModels,
		Assets: &setpiece.AssetConfig{
			Sources: s.Sources, Paths: s.Assets, Custom: a.Custom, Libraries: a.Libraries, GLTFTransform: a.GLTFTransform,
			Offline: a.Offline, Generate: a.Generate, Progress: a.Progress,
			Objaverse: setpiece.ObjaverseConfig{URL: a.Objaverse.URL, NonCommercial: s.NonCommercial},
		},
		Review: &setpiece.ReviewConfig{
			Settings:     &supervisor.Settings{Alpha: s.Alpha, Beta: s.Beta, MaxMove: s.MaxMove, Threshold: s.Threshold, Rounds: s.Rounds},
			GeometryOnly: s.NoVision, Votes: s.Votes, Examples: s.Examples,
		},
	}
	if m := local.Model; s.Model != "" {
		if m == nil {
			return o, fault.Inputf("the batch uses the model %s, and none is configured here; set OPENAI_API_KEY or OPENAI_BASE_URL", s.Model)
		}
		if o.Model = m; cmp.Or(m.Name, llm.DefaultModel) != s.Model || m.Vision != s.VisionModel || m.Image != s.ImageModel || digest(m.Temperature) != digest(s.Temperature) {
			o.Model = &setpiece.ModelConfig{
				BaseURL: m.BaseURL, APIKey: m.APIKey, Name: s.Model, Vision: s.VisionModel, Image: s.ImageModel, Temperature: s.Temperature,
				Timeout: m.Timeout, Fresh: m.Fresh, RequestsPerMinute: m.RequestsPerMinute, TokenBudget: m.TokenBudget,
			}
		}
	}
	if p := s.Pictures; p != nil {
		o.Render = &setpiece.RenderConfig{
			Blender: cmp.Or(local.Render, &setpiece.RenderConfig{}).Blender,
			Quality: p.Quality, Width: p.Width, Height: p.Height, Transparent: p.Transparent, Turntable: p.Turntable, Passes: p.Passes,
		}
	}
	return o, nil
}

// keys returns hashes of what decides a scene, and of what decides its pictures, if it has any.
func (s Settings) keys() (scene, pictures string) {
	if s.Pictures != nil {
		pictures = digest(s.Pictures)
	}
	s.Pictures, s.Assets, s.Examples = nil, nil, "" // Inputs covers the files, wherever they lie
	return digest(s), pictures
}

// Calls returns how many model requests some scenes should take: if each passes its first review,
// and if each uses every round. Repair turns and assets that a model makes come on top.
func (b *Batch) Calls(scenes []int) (least, most int) {
	s := b.Settings
	if s.Model == "" {
		return 0, 0
	}
	texts := map[string]bool{}
	for _, i := range scenes {
		if t := b.Task(i); t.Graph == "" {
			texts[t.Text] = true // later seeds find the reply in the cache
		}
	}
	reviews := len(scenes) * s.Votes
	if s.NoVision || slices.Contains(s.Ablate, "supervisor") {
		reviews = 0
	}
	return len(texts) + reviews, len(texts) + reviews*(s.Rounds+1)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil && path != "" {
		return full
	}
	return path
}

// stamps lists the name, size and time of each file at or under some paths.
func stamps(paths ...string) (list []string) {
	for _, root := range paths {
		if top, err := filepath.EvalSymlinks(root); err == nil && root != "" {
			_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // what cannot be read is not used either
				if err == nil && entry.IsDir() && path != top && (strings.HasPrefix(entry.Name(), ".") || Is(path)) {
					return fs.SkipDir
				}
				if info, err := os.Stat(path); err == nil && !info.IsDir() && shapesScenes(path) {
					list = append(list, fmt.Sprint(strings.TrimPrefix(path, top), " ", info.Size(), " ", info.ModTime().Unix()))
				}
				return nil
			})
		}
	}
	return list
}

// shapesScenes is false for the lists of prompts and the logs that may lie among models.
func shapesScenes(path string) bool {
	return !slices.Contains([]string{".txt", ".csv", ".tsv", ".jsonl", ".md", ".log", ".out", ".err", ".sh", ""}, strings.ToLower(filepath.Ext(path)))
}
