package program

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/ai/llm"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources/builtin"
	"setpiece/internal/sources/sheet"
	"setpiece/scenegraph"
)

var (
	//go:embed write.txt
	writeText string
	//go:embed review.txt
	reviewText string
)

// examples are the built-in shapes that the model is shown. Together they use most of the language.
var examples = []string{"teapot", "stool", "pumpkin", "piggy bank", "rabbit"}

const (
	pictureSide = 384
	// maxMisfit is the factor by which a known noun's size may be missed. Beyond it the unit is wrong.
	maxMisfit = 6
)

// A brief is all that a design depends on. Colour and material are applied later, as to any model.
type brief struct {
	name, description string
	hollow            bool
	rejected          int // how many earlier designs were found wrong
}

func briefOf(req assets.Request) brief {
	b := brief{name: req.Object.Name, description: req.Object.Description, hollow: slices.Contains(req.Needs, scenegraph.In)}
	for _, id := range req.Avoid {
		if strings.HasPrefix(id, scheme) {
			b.rejected++
		}
	}
	return b
}

func (b brief) request() llm.Request {
	system := writeText
	for _, name := range examples {
		system += fmt.Sprintf("\nEXAMPLE: %s\n%s\n", name, builtin.Texts()[name])
	}
	ask := fmt.Sprintf("Object: %q", b.name)
	if b.description != "" && b.description != b.name {
		ask += fmt.Sprintf("\nDescribed as: %q", b.description)
	}
	if noun := concept.Of(b.name); noun != nil {
		ask += fmt.Sprintf("\nA usual %s is %s (width, depth, height).", noun.Name, sheet.Size(noun.Size))
	}
	if b.hollow {
		ask += "\nSomething will be put in it, so leave it open at the top."
	}
	req := llm.Prompt(system, ask)
	req.Vote = b.rejected
	return req
}

// build meshes a text, and checks it against what is known of the thing.
func (b brief) build(text string) (*geom.Mesh, error) {
	mesh, err := shape.Build(text, nil)
	if noun := concept.Of(b.name); err == nil && noun != nil {
		if extent := mesh.Bounds().Extent(); math.Abs(math.Log(extent/noun.Extent())) > math.Log(maxMisfit) {
			return nil, fmt.Errorf("the shape is %.3g cm long, but a %s is about %.3g; write lengths in centimetres", 100*extent, noun.Name, 100*noun.Extent())
		}
	}
	return mesh, err
}

type design struct {
	text     string
	warnings diagnostic.List
}

type draft struct {
	Plan string `json:"plan" jsonschema_description:"The features that make it recognisable, with their sizes and places, in a few sentences."`
	Text string `json:"text" jsonschema_description:"The statements, one to a line."`
}

type review struct {
	Faults string `json:"faults" jsonschema_description:"What is wrong in the pictures, if anything."`
	Good   bool   `json:"good"`
	Text   string `json:"text" jsonschema_description:"The whole mended text, or empty if it is good."`
}

// design has a text written, and revised once from its pictures. A review that fails keeps the draft.
func (s *Source) design(ctx context.Context, b brief) (design, error) {
	if s.cfg.Progress != nil {
		s.cfg.Progress(fmt.Sprintf("%.60q: writing a shape", b.name))
	}
	req := b.request()
	var mesh *geom.Mesh
	first, err := llm.Ask(ctx, s.cfg.Client, req, func(d *draft) (err error) {
		mesh, err = b.build(d.Text)
		return err
	})
	if err != nil {
		return design{}, err
	}
	req.Messages = append(req.Messages, llm.Message{FromModel: true, Text: first.Text},
		llm.Message{Text: strings.ReplaceAll(reviewText, "{size}", sheet.Size(mesh.Bounds().Size())), Images: pictures(mesh)})
	second, err := llm.Ask(ctx, s.cfg.Client, req, func(r *review) (err error) {
		if !r.Good {
			_, err = b.build(r.Text)
		}
		return err
	})
	switch {
	case ctx.Err() != nil:
		return design{}, ctx.Err()
	case err != nil:
		return design{first.Text, diagnostic.List{diagnostic.Failure(err, "the shape of %.60q is a first draft, since its review failed", b.name)}}, nil
	case second.Good:
		return design{text: first.Text}, nil
	}
	return design{text: second.Text}, nil
}

// pictures returns the views that review.txt names.
func pictures(mesh *geom.Mesh) (files [][]byte) {
	const degree = math.Pi / 180
	for _, view := range [][2]float64{{35, 25}, {0, 5}, {90, 5}} {
		picture := raster.Snapshot([]geom.Instance{{Mesh: mesh, Scale: meshops.Even(1)}}, view[0]*degree, view[1]*degree, pictureSide)
		files = append(files, raster.PNG(picture))
	}
	return files
}
