package vision

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"setpiece/geom"
	"setpiece/internal/picture/views"
	"setpiece/supervisor"
)

// maxLines bounds each list in a request.
const maxLines = 150

// describe puts a brief in words, for the marked copies and the pictures that follow it.
func describe(brief supervisor.Brief, ids, facts []string, pictures []views.View) string {
	var b strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&b, "\n%s\n%s\n", title, strings.Join(lines[:min(maxLines, len(lines))], "\n"))
		}
	}
	box := brief.Scene.Bounds()
	half := box.Extent() / 2
	fmt.Fprintf(&b, "Description: %q\n\n", brief.Graph.Prompt)
	fmt.Fprintf(&b, "The viewer stands at −Y and looks along +Y, with +X to the right and Z up. Centres are normalized: (0, 0, 0) is the middle "+
		"of the scene and 1 is %.2f m. Sizes are width × depth × height. A move may be at most %g m.\n", half, brief.MaxMove)
	if r := brief.Scene.Room; r != nil {
		fmt.Fprintf(&b, "The scene is a room of %.1f × %.1f m, drawn without the near walls.\n", r.Width, r.Depth)
	} else if rooms := brief.Scene.Rooms(); len(rooms) > 0 {
		fmt.Fprintf(&b, "The scene is a floor of %d spaces, drawn with its walls cut down.\n", len(rooms))
	}

	var objects, relations, faults, captions []string
	for n, id := range ids {
		o := brief.Scene.Object(id)
		at, size := o.Bounds().Center().Sub(box.Center()).Mul(1/half), geom.Instance{Mesh: o.Mesh, Scale: o.Scale}.Bounds().Size()
		line := fmt.Sprintf("%d. id %q, named %q: centre (%.2f, %.2f, %.2f), size %.2f × %.2f × %.2f m, listed as facing %s",
			n+1, o.ID, o.Name, at.X, at.Y, at.Z, size.X, size.Y, size.Z, facing(o.Rotation))
		objects = append(objects, line+remarks(brief, id))
	}
	for i, r := range brief.Graph.Relations {
		text, _ := json.Marshal(r) // a valid graph always encodes
		relations = append(relations, fmt.Sprintf("%d. %s", i+1, text))
	}
	for _, f := range brief.Faults {
		faults = append(faults, f.Text)
	}
	for i, p := range pictures {
		captions = append(captions, fmt.Sprintf("%d. %s", i+1, p.Caption))
	}
	section("Objects, by the numbers in the marked pictures:", objects)
	section("Relations asked for:", relations)
	section("Measured:", facts)
	section("Measured faults:", faults)
	section("Corrections that failed; do not propose them again:", brief.Failures[max(0, len(brief.Failures)-maxLines):])
	section("The pictures, in order:", captions)
	return b.String()
}

// remarks adds what the graph says of a copy, and what cannot be corrected in it.
func remarks(brief supervisor.Brief, id string) (text string) {
	o := brief.Graph.Object(id)
	if o == nil {
		return ""
	}
	if asked := strings.Join(strings.Fields(o.Description+" "+o.Color+" "+o.Material+" "+string(o.Posture)), " "); asked != "" {
		text += fmt.Sprintf("; asked for as %.200q", asked)
	}
	if source := brief.Scene.Object(id).Source; source == "placeholder" || source == "similar" {
		text += "; a stand-in, as no model was found, so judge only its place and size"
	} else if o.Asset != "" {
		text += "; the user chose this model, so it cannot be substituted"
	}
	if o.Pose != nil {
		text += "; the user pinned it, so it cannot be corrected"
	}
	return text
}

// facing names the nearest of eight directions.
func facing(q geom.Rotation) string {
	names := []string{"−Y (the viewer)", "+X−Y", "+X (right)", "+X+Y", "+Y (away)", "−X+Y", "−X (left)", "−X−Y"}
	return names[(int(math.Round(q.Heading()/(math.Pi/4)))+8)%8]
}
