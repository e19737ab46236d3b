package mcp

import (
	"cmp"
	"context"
	"math"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// apply answers with what one operation makes of a scene.
func (cfg Config) apply(ctx context.Context, opts setpiece.Options, op operation.Operation, render bool) (*mcp.CallToolResult, any, error) {
	if render {
		opts.Render = cfg.renderConfig()
	}
	return show(setpiece.Apply(ctx, operation.List{op}, opts))
}

type poseInput struct {
	Scene    string      `json:"scene" jsonschema:"the scene's name"`
	ID       string      `json:"id" jsonschema:"the thing, such as chair#2"`
	Position *[3]float64 `json:"position,omitempty" jsonschema:"x, y and z at which its bottom centre is let go; by default where it is"`
	Yaw      *float64    `json:"yaw,omitempty" jsonschema:"degrees anticlockwise from facing the viewer; by default as it is"`
	Pin      bool        `json:"pin,omitempty" jsonschema:"keep it there through a shuffle, and when the graph is made again"`
}

func (cfg Config) setPose(ctx context.Context, _ *mcp.CallToolRequest, in poseInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	if opts.Known, err = setpiece.Open(opts.Dir); err != nil {
		return nil, nil, err
	}
	op := operation.SetPose{Things: operation.IDs(in.ID), Pin: in.Pin}
	if o := opts.Known.Scene.Object(in.ID); o != nil { // and else the operation says what is wrong with the id
		op.Pose = scenegraph.Pose{Position: [3]float64{o.Position.X, o.Position.Y, o.Position.Z}, Yaw: o.Rotation.Heading() * 180 / math.Pi}
	} else if opts.Known.Graph.Object(in.ID) != nil {
		return nil, nil, fault.Inputf("id: %.60q is not one copy; give an id from the scene's objects, such as %s", in.ID, opts.Known.Graph.CopyIDs(*opts.Known.Graph.Object(in.ID))[0])
	}
	op.Pose.Position, op.Pose.Yaw = *cmp.Or(in.Position, &op.Pose.Position), *cmp.Or(in.Yaw, &op.Pose.Yaw)
	return cfg.apply(ctx, opts, op, false)
}

type cameraInput struct {
	Scene  string            `json:"scene" jsonschema:"the scene's name"`
	Camera scenegraph.Camera `json:"camera,omitzero" jsonschema:"as in a graph: shot (close-up, medium or wide), angle (such as low, eye-level or overhead), side, subject and lens; or position, target and fov. With a name, it is a further camera"`
	Reset  bool              `json:"reset,omitempty" jsonschema:"first forget all that was said of that camera"`
	Render bool              `json:"render,omitempty" jsonschema:"render with Blender, in place of the instant preview"`
}

func (cfg Config) setCamera(ctx context.Context, _ *mcp.CallToolRequest, in cameraInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	return cfg.apply(ctx, opts, operation.SetCamera{Camera: in.Camera, Reset: in.Reset}, in.Render)
}

type lightInput struct {
	Scene  string           `json:"scene" jsonschema:"the scene's name"`
	Light  scenegraph.Light `json:"light,omitzero" jsonschema:"as in a graph: time (dawn, morning, noon, afternoon, sunset, dusk or night), weather, setup, tone, from and exposure; graph_schema has their words"`
	Reset  bool             `json:"reset,omitempty" jsonschema:"first forget all that was said of the light"`
	Render bool             `json:"render,omitempty" jsonschema:"render with Blender, in place of the instant preview"`
}

func (cfg Config) setLight(ctx context.Context, _ *mcp.CallToolRequest, in lightInput) (*mcp.CallToolResult, any, error) {
	opts, err := cfg.existing(in.Scene)
	if err != nil {
		return nil, nil, err
	}
	return cfg.apply(ctx, opts, operation.SetLight{Light: in.Light, Reset: in.Reset}, in.Render)
}
