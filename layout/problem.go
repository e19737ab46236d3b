package layout

import (
	"setpiece/assets"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/floorplan"
	"setpiece/scenegraph"
)

// A problem is what stays the same through every attempt at one scene.
type problem struct {
	Options
	*brief.Brief
	// past is the scene that is being revised, or nil.
	past *past
	// units are those of its groups that have been solved, by what is in them.
	units map[string]floorplan.Block
}

func newProblem(g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (_ *problem, err error) {
	pr := &problem{Options: opts, units: map[string]floorplan.Block{}}
	if pr.Brief, err = brief.New(g, models); err != nil {
		return nil, err
	}
	if opts.From == nil {
		pr.Study()
		return pr, nil
	}
	pr.past, err = pr.recall()
	return pr, err
}

func (pr *problem) roomMayGrow() bool { return pr.past.room() == nil && pr.RoomMayGrow() }
