package main

import (
	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/supervisor"
)

// addReviewFlags is for every command that reviews a scene. They reach the library through options.
func (s *settings) addReviewFlags(cmd *cobra.Command) {
	if s.review == nil { // commands share it
		s.review = &setpiece.ReviewConfig{Settings: new(supervisor.DefaultSettings())}
	}
	f, r, score := newGroup("Review"), s.review, s.review.Settings
	f.IntVar(&score.Rounds, "rounds", score.Rounds, "the most rounds of corrections; 0 only reviews")
	f.Float64Var(&score.Threshold, "threshold", score.Threshold, "the `score` that ends the review")
	f.Float64Var(&score.Alpha, "alpha", score.Alpha, "the `weight` of faults in the score")
	f.Float64Var(&score.Beta, "beta", score.Beta, "the `weight` of moves in the score")
	f.Float64Var(&score.MaxMove, "max-move", score.MaxMove, "the longest move that a reviewer may ask for, in `metres`")
	f.IntVar(&r.Votes, "votes", 1, "take the majority of this many answers of the vision model")
	f.StringVar(&r.Examples, "examples", "", "a `folder` whose right/ and wrong/ hold pictures of placements, to show the vision model")
	f.BoolVar(&r.GeometryOnly, "no-vision", false, "review by geometry alone, even when a model is configured")
	addGroup(cmd, f)
}
