package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
	"setpiece/blender"
	"setpiece/internal/base/fault"
	"setpiece/operation"
	"setpiece/scenegraph"
)

type makeInput struct {
	Scene   string         `json:"scene" jsonschema:"a name for the scene's folder"`
	Text    string         `json:"text,omitempty" jsonschema:"a description; give this or graph"`
	Graph   map[string]any `json:"graph,omitempty" jsonschema:"a scene graph: objects with id, name and optionally count, color, extent or asset; relations with subject, type and target; and room for an indoor scene"`
	Seed    uint64         `json:"seed,omitempty" jsonschema:"chooses among arrangements that are equally good"`
	Furnish *bool          `json:"furnish,omitempty" jsonschema:"add all that such a place has; by default for text, and not for a graph"`
	Render  bool           `json:"render,omitempty" jsonschema:"render with Blender, in place of the instant preview"`
}

func (cfg Config) make(ctx context.Context, _ *mcp.CallToolRequest, in makeInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.options(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	if (in.Text == "") == (in.Graph == nil) {
		return nil, nil, fault.Inputf("give either text or graph")
	}
	if opts.Seed = cmp.Or(in.Seed, opts.Seed); in.Furnish != nil {
		opts.Furnish, opts.Unfurnished = *in.Furnish, !*in.Furnish
	}
	if in.Render {
		opts.Render = cfg.renderConfig()
	}
	if in.Graph == nil {
		return show(setpiece.Compose(ctx, in.Text, opts))
	}
	data, err := json.Marshal(in.Graph)
	if err != nil {
		return nil, nil, err
	}
	g, err := scenegraph.Decode(data)
	if err != nil {
		return nil, nil, err
	}
	return show(setpiece.ComposeGraph(ctx, g, opts))
}

func (cfg Config) renderConfig() *setpiece.RenderConfig {
	return new(*cmp.Or(cfg.Options.Render, &setpiece.RenderConfig{}))
}

type editInput struct {
	Scene      string           `json:"scene" jsonschema:"the scene's name"`
	Text       string           `json:"text,omitempty" jsonschema:"the change in words, which may name things by id: add a vase on the table; remove chair#2; swap the sofa for a green one; move the lamp 20 cm left; make the room 5 by 4 m"`
	Operations []map[string]any `json:"operations,omitempty" jsonschema:"the change as typed operations, in place of text, such as {\"op\": \"move\", \"things\": [\"chair#2\"], \"by\": [0.2, 0, 0]}; operation_schema gives them all"`
	Undo       bool             `json:"undo,omitempty" jsonschema:"go back one version, in place of a change"`
	Redo       bool             `json:"redo,omitempty" jsonschema:"go on to the version that was last undone"`
	Restore    int              `json:"restore,omitempty" jsonschema:"go to the version of this number"`
	Render     bool             `json:"render,omitempty" jsonschema:"render with Blender, in place of the instant preview"`
}

func (cfg Config) edit(ctx context.Context, _ *mcp.CallToolRequest, in editInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	ways := []bool{in.Text != "", len(in.Operations) > 0, in.Undo, in.Redo, in.Restore != 0}
	switch {
	case err != nil:
		return nil, nil, err
	case len(slices.DeleteFunc(ways, func(given bool) bool { return !given })) != 1:
		return nil, nil, fault.Inputf("give one of text, operations, undo, redo and restore")
	case in.Undo:
		return show(setpiece.Undo(opts.Dir))
	case in.Redo:
		return show(setpiece.Redo(opts.Dir))
	case in.Restore != 0:
		return show(setpiece.Restore(opts.Dir, in.Restore))
	case in.Render:
		opts.Render = cfg.renderConfig()
	}
	if in.Text != "" {
		return show(setpiece.Edit(ctx, in.Text, opts))
	}
	data, err := json.Marshal(in.Operations)
	if err != nil {
		return nil, nil, err
	}
	var ops operation.List
	if err := json.Unmarshal(data, &ops); err != nil {
		return nil, nil, err
	}
	return show(setpiece.Apply(ctx, ops, opts))
}

type checkInput struct {
	Scene string `json:"scene" jsonschema:"the scene's name"`
}

func (cfg Config) check(_ context.Context, _ *mcp.CallToolRequest, in checkInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	r, err := setpiece.Open(opts.Dir)
	if err != nil {
		return nil, nil, err
	}
	return inspect(r)
}

type renderInput struct {
	Scene   string `json:"scene" jsonschema:"the scene's name"`
	Quality string `json:"quality,omitempty" jsonschema:"draft, standard or final"`
	Width   int    `json:"width,omitempty" jsonschema:"of the picture, in pixels"`
	Height  int    `json:"height,omitempty"`
}

func (cfg Config) render(ctx context.Context, _ *mcp.CallToolRequest, in renderInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	c := cfg.renderConfig()
	c.Quality, c.Width, c.Height = cmp.Or(blender.Quality(in.Quality), c.Quality), cmp.Or(in.Width, c.Width), cmp.Or(in.Height, c.Height)
	opts.Render = c
	return show(setpiece.Render(ctx, opts))
}

type exportInput struct {
	Scene string `json:"scene" jsonschema:"the scene's name"`
	To    string `json:"to" jsonschema:"the format"`
}

func (cfg Config) export(ctx context.Context, _ *mcp.CallToolRequest, in exportInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	opts.Render = cfg.renderConfig()
	path, err := setpiece.Export(ctx, setpiece.Format(in.To), opts)
	return nil, map[string]string{"path": path}, err
}

type searchInput struct {
	Name string `json:"name" jsonschema:"what to look for, such as floor lamp"`
}

func (cfg Config) search(ctx context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, any, error) {
	const most = 20
	if strings.TrimSpace(in.Name) == "" {
		return nil, nil, fault.Inputf(`name: it is empty; say what to look for, such as "floor lamp"`)
	}
	rows, err := cfg.Search(ctx, in.Name)
	return nil, map[string]any{"models": rows[:min(len(rows), most)]}, err
}
