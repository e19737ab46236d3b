package mcp

import (
	"encoding/json"
	"image/color"
	"math"
	"os"
	"path/filepath"

	"github.com/golang/geo/r3"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
	"setpiece/diagnostic"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/raster"
	"setpiece/internal/picture/views"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/workspace"
	"setpiece/scene"
)

// mostListed keeps the answer about a crowded scene within what an assistant can read.
const mostListed = 150

type summary struct {
	Folder     string              `json:"folder"`
	OK         bool                `json:"ok"`
	Score      float64             `json:"score"`
	Faults     []string            `json:"faults"`
	Unmet      []scene.Unmet       `json:"unmet"`
	Shortfalls diagnostic.List     `json:"shortfalls"`
	Warnings   []string            `json:"warnings"`
	Count      int                 `json:"count"`
	Objects    []object            `json:"objects"`
	Room       *measure.RoomReport `json:"room,omitempty"`
	// Version is the number that restore takes, and Moved tells of files of the folder that had to make way.
	Version int      `json:"version,omitempty"`
	Moved   []string `json:"moved,omitempty"`
	// Marks are the ids that the numbers in the views stand for, from 1.
	Marks []string `json:"marks,omitempty"`
}

type object struct {
	ID       string     `json:"id"`
	Asset    string     `json:"asset"`
	Position [3]float64 `json:"position"`
	Yaw      float64    `json:"yaw"`
	Size     [3]float64 `json:"size"`
	Fact     string     `json:"fact"`
}

func summarize(r *setpiece.Result) summary {
	report := measure.Check(r.Graph, r.Scene)
	s := summary{
		Folder: r.Dir, OK: r.OK(), Score: r.Scene.Score, Faults: r.Faults[:min(len(r.Faults), mostListed)], Unmet: r.Scene.Unmet,
		Shortfalls: r.Scene.Warnings.Shortfalls(), Warnings: r.Scene.Warnings.Lines(), Count: len(r.Scene.Objects), Room: report.Room,
	}
	for _, m := range r.Moved {
		s.Moved = append(s.Moved, m.String())
	}
	versions, _ := setpiece.Versions(r.Dir) // The scene is shown even if its history cannot be read.
	for _, v := range versions {
		if v.Current {
			s.Version = v.Number
		}
	}
	millimetres := func(v r3.Vector) (rounded [3]float64) {
		for i, x := range [3]float64{v.X, v.Y, v.Z} {
			rounded[i] = math.Round(1000*x)/1000 + 0
		}
		return rounded
	}
	for i, o := range r.Scene.Objects[:min(s.Count, mostListed)] {
		s.Objects = append(s.Objects, object{o.ID, o.Asset, millimetres(o.Position), math.Round(o.Rotation.Heading()*1800/math.Pi)/10 + 0, millimetres(o.Bounds().Size()), report.Facts[i].Words})
	}
	return s
}

// answer returns some facts as text, with pictures. It has no structured content: several clients
// would show the model that alone, and drop the pictures.
func answer(s any, pngs ...[]byte) (*mcp.CallToolResult, any, error) {
	text, err := json.Marshal(s)
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
	for _, png := range pngs {
		result.Content = append(result.Content, &mcp.ImageContent{Data: png, MIMEType: "image/png"})
	}
	return result, nil, err
}

// show answers with a result and its hero picture, or a preview if it has none. A scene whose
// pictures failed is still shown, with the failure as a warning.
func show(r *setpiece.Result, failure error) (*mcp.CallToolResult, any, error) {
	const width, height = 800, 600
	if r == nil {
		return nil, nil, failure
	}
	s := summarize(r)
	if failure != nil {
		s.Warnings = append(s.Warnings, failure.Error())
	}
	if data, err := os.ReadFile(filepath.Join(r.Dir, pictures.Hero)); err == nil {
		if hero, err := texture.Decode(data); err == nil {
			return answer(s, raster.PNG(texture.Fit(hero, 1024)))
		}
	}
	return answer(s, raster.PNG(workspace.Sketch(r, width, height, sketchy)))
}

var sketchy = raster.Style{Outline: true, Supersample: 2, Background: color.Gray{Y: 230}}

// inspect answers with a result and its marked views.
func inspect(r *setpiece.Result) (*mcp.CallToolResult, any, error) {
	s := summarize(r)
	for _, i := range views.Marked(r.Scene) {
		s.Marks = append(s.Marks, r.Scene.Objects[i].ID)
	}
	var pngs [][]byte
	for _, v := range views.Marks(r.Graph, r.Scene) {
		pngs = append(pngs, v.PNG)
	}
	return answer(s, pngs...)
}
