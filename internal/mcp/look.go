package mcp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/picture/raster"
	"setpiece/internal/runfolder"
	"setpiece/internal/workspace"
	"setpiece/scenegraph"
)

func (cfg Config) list(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, map[string]any{"scenes": cfg.space.List()}, nil
}

func (cfg Config) readGraph(name string) (*scenegraph.Graph, string, error) {
	opts, err := cfg.existing(name)
	if err != nil {
		return nil, "", err
	}
	g, err := scenegraph.ReadFile(filepath.Join(opts.Dir, runfolder.GraphFile))
	return g, opts.Dir, err
}

func (cfg Config) graph(_ context.Context, _ *mcp.CallToolRequest, in checkInput) (*mcp.CallToolResult, any, error) {
	g, dir, err := cfg.readGraph(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	versions, err := setpiece.Versions(dir)
	return nil, map[string]any{"graph": g, "versions": versions}, err
}

type variantsInput struct {
	Text  string `json:"text,omitempty" jsonschema:"a description; give this or scene"`
	Scene string `json:"scene,omitempty" jsonschema:"a scene, to vary what it was made from"`
	Count int    `json:"count,omitempty" jsonschema:"how many; 4 if absent, and 12 at most"`
	Seed  uint64 `json:"seed,omitempty" jsonschema:"the first seed; 1 if absent"`
}

type variant struct {
	Seed       uint64          `json:"seed"`
	OK         bool            `json:"ok"`
	Score      float64         `json:"score"`
	Count      int             `json:"count"`
	Shortfalls diagnostic.List `json:"shortfalls"`
}

func (cfg Config) variants(ctx context.Context, _ *mcp.CallToolRequest, in variantsInput) (_ *mcp.CallToolResult, _ any, err error) {
	const width, height, usual = 480, 360, 4
	g := &scenegraph.Graph{Prompt: in.Text}
	switch {
	case (in.Text == "") == (in.Scene == ""):
		return nil, nil, fault.Inputf("give either text or scene")
	case in.Count < 0 || in.Count > workspace.MostVariants:
		return nil, nil, fault.Inputf("count: %d is out of range; give from 1 to %d", in.Count, workspace.MostVariants)
	case in.Scene != "":
		if g, _, err = cfg.readGraph(in.Scene); err != nil {
			return nil, nil, err
		}
	}
	var all []variant
	var tiles []raster.Tile
	opts, _ := cfg.reporting(cfg.space.Unsaved(), nil)
	for opts.Seed = cmp.Or(in.Seed, 1); len(all) < cmp.Or(in.Count, usual); opts.Seed++ {
		r, err := workspace.Remake(ctx, g, opts)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, variant{opts.Seed, r.OK(), r.Scene.Score, len(r.Scene.Objects), r.Scene.Warnings.Shortfalls()})
		tiles = append(tiles, raster.Tile{Picture: workspace.Sketch(r, width, height, sketchy), Caption: fmt.Sprint("seed ", opts.Seed)})
	}
	return answer(map[string]any{"variants": all}, raster.PNG(raster.Sheet(tiles, 0)))
}

type placesInput struct {
	Name string `json:"name,omitempty" jsonschema:"a place or a group; without one, all are listed"`
}

// A holding is what a place or a group has: each entry is the things or the groups of which one is taken.
type holding struct {
	Name   string     `json:"name"`
	Also   []string   `json:"also,omitempty"`
	Spaces []string   `json:"spaces,omitempty"`
	Like   string     `json:"like,omitempty"`
	About  string     `json:"about,omitempty"`
	Things [][]string `json:"things,omitempty"`
	Groups [][]string `json:"groups,omitempty"`
}

func (h holding) with(entries []place.Entry) holding {
	for _, e := range entries {
		if things := place.Words(e.Name); len(things) > 0 {
			h.Things = append(h.Things, things)
		}
		if groups := place.Words(e.Group); len(groups) > 0 {
			h.Groups = append(h.Groups, groups)
		}
	}
	return h
}

func places(_ context.Context, _ *mcp.CallToolRequest, in placesInput) (*mcp.CallToolResult, any, error) {
	names, found := map[string][]string{"groups": slices.Sorted(maps.Keys(place.Groups()))}, map[string]holding{}
	note := func(kind string, p *place.Place, spaces []string) {
		if names[kind] = append(names[kind], p.Name); p.Name == in.Name || slices.Contains(p.Also, in.Name) {
			found[kind[:len(kind)-1]] = holding{Name: p.Name, Also: p.Also, Spaces: spaces, Like: p.Is}.with(p.Has)
		}
	}
	for _, p := range place.All() {
		note("rooms", p, nil)
	}
	for _, s := range place.Sites() {
		note("sites", &s.Place, s.Spaces)
	}
	if g := place.Groups()[in.Name]; g != nil {
		found["group"] = holding{Name: in.Name, About: g.About}.with(g.Things)
	}
	switch {
	case in.Name == "":
		return nil, names, nil
	case len(found) == 0:
		return nil, nil, fault.Inputf("name: no place or group %.80q; %s", in.Name, suggest.Remedy(in.Name, slices.Concat(names["rooms"], names["sites"], names["groups"])))
	}
	return nil, found, nil
}
