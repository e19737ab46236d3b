package layout

import (
	"setpiece/assets"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/floorplan"
	"setpiece/layout/internal/land"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A problem is what stays the same through every attempt at one scene.
type problem struct {
	Options
	*brief.Brief
	// past is the scene that is being revised, or nil.
	past *past
	// shell is the room of the space that is being laid out, with its neighbours' holes, or nil.
	shell *scene.Room
	// units are those of its groups that have been solved, by what is in them.
	units map[string]floorplan.Block
	// careful is set once a pass has left something that would topple. Each spot is then judged with all that bears it.
	careful bool
	// features is the land with nothing on it yet, once that has been asked for.
	features *land.Land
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

// site returns the empty site for a pass.
func (pr *problem) site(growth float64) *site.Site {
	switch {
	case pr.shell != nil:
		return site.Of(pr.shell.Clone())
	case pr.Graph.OnLand():
		return site.OfLand(pr.land().Site())
	}
	return site.Of(pr.Room(pr.past.room(), growth))
}

func (pr *problem) roomMayGrow() bool { return pr.past.room() == nil && pr.RoomMayGrow() }
