package export

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/knowledge/concept"
	"setpiece/scene"
)

type fields = map[string]any

// SceneState returns the rooms of a scene as SceneEval reads them: its scene state, and a folder of models that is
// laid out like its Objathor data set. Doors and windows are holes. A model's id is a hash, so the folders of many scenes can be merged.
func SceneState(s *scene.Scene) (Files, error) {
	if len(s.Rooms()) == 0 {
		return nil, fault.Inputf("SceneEval's scenes are indoors; describe a room or a home")
	}
	files, described, objects := Files{}, fields{}, []fields{}
	instances, _ := gather(&scene.Scene{Objects: slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool { return concept.For(o.Name).Has(concept.Opening) })})
	ids := map[*prototype]string{}
	for i, in := range instances {
		if ids[in.prototype] == "" {
			glb, err := gltfio.Encode([]gltfio.Node{{Name: in.Name, Instance: geom.InPlace(in.mesh)}})
			if err != nil {
				return nil, err
			}
			id := fmt.Sprintf("%.12x", sha256.Sum256(glb))
			ids[in.prototype], files["assets/"+id+"/"+id+".glb"] = id, glb
			described[id] = fields{"category": in.Name, "ref_category": in.Name, "description": in.Name, "description_auto": in.Name}
		}
		var matrix []float64 // by columns, from the file's frame, where Y is up
		for _, axis := range []r3.Vector{{X: 1}, {Z: 1}, {Y: -1}} {
			axis = in.Rotation.Apply(axis)
			matrix = append(matrix, axis.X, axis.Y, axis.Z, 0)
		}
		matrix = append(matrix, in.Position.X, in.Position.Y, in.Position.Z, 1)
		objects = append(objects, fields{"index": i, "modelId": "setpiece." + ids[in.prototype], "transform": fields{"data": matrix}})
	}
	var elements []fields
	for i, room := range s.Rooms() {
		elements = append(elements, architecture(room, fmt.Sprint("room", i))...)
	}
	var errs [2]error
	files["assets/annotations.json"], errs[0] = json.MarshalIndent(described, "", " ")
	files[SceneStateFile], errs[1] = json.MarshalIndent(fields{"format": "sceneState", "scene": fields{
		"version": "scene@1.0.2", "arch": fields{"version": "arch@1.0.2", "elements": elements}, "object": objects,
	}}, "", " ")
	return files, errors.Join(errs[:]...)
}

// architecture returns a room's floor and its walls. Each of those runs from left to right as it is seen from within.
func architecture(room *scene.Room, id string) []fields {
	var outline [][3]float64
	for _, p := range room.Outline() {
		outline = append(outline, [3]float64{p.X, p.Y})
	}
	elements := []fields{{"id": id + "|floor", "roomId": id, "type": "Floor", "points": outline}}
	for i, f := range room.Faces() {
		from, to, holes := f.Middle.Sub(f.Along.Mul(f.Half)), f.Middle.Add(f.Along.Mul(f.Half)), []fields{}
		for _, o := range slices.DeleteFunc(slices.Clone(room.Openings), func(o scene.Opening) bool { return o.Wall != f.Wall }) {
			kind, left := "Door", f.At(o.Center).Sub(from).Dot(f.Along)-o.Width/2
			if o.Kind == scene.Window {
				kind = "Window"
			}
			holes = append(holes, fields{"type": kind, "box": fields{"min": [2]float64{left, o.Sill}, "max": [2]float64{left + o.Width, o.Sill + o.Height}}})
		}
		elements = append(elements, fields{
			"id": fmt.Sprintf("wall|%s|%d", id, i), "roomId": id, "type": "Wall", "height": room.Height, "holes": holes,
			"points": [][3]float64{{from.X, from.Y}, {to.X, to.Y}},
		})
	}
	return elements
}
