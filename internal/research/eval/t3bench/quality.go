package t3bench

import (
	"context"
	"image"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// QualityViews describes the pictures of [Stage.Quality].
const QualityViews = "162 icosphere viewpoints × fields of 60, 45, 36, 30 and 24°; 512 px, unlit, on black, no ground or walls"

// QualityMethod describes how their scores become one.
const QualityMethod = "the best field of each viewpoint, 3 rounds of the mean with its neighbours, then 20 × the maximum + 50"

// Quality returns the quality score. It calls reward, from several goroutines, with the five
// pictures of each viewpoint.
func (s Stage) Quality(ctx context.Context, reward func(context.Context, []*image.NRGBA) ([]float64, error)) (float64, error) {
	viewpoints := icosphere(2)
	best := make([]float64, len(viewpoints.points))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, from := range viewpoints.points {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			pictures := make([]*image.NRGBA, len(fields))
			for j, degrees := range fields {
				pictures[j] = s.picture(from, degrees)
			}
			scores, err := reward(ctx, pictures)
			if err == nil {
				best[i] = slices.Max(scores)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return viewpoints.quality(best), nil
}

// quality smooths a score for each point over its region, so that one lucky view counts for little.
func (s sphere) quality(scores []float64) float64 {
	const rounds = 3
	regions := s.regions()
	for range rounds {
		smooth := make([]float64, len(scores))
		for i, region := range regions {
			for _, j := range region {
				smooth[i] += scores[j] / float64(len(region))
			}
		}
		scores = smooth
	}
	return 20*slices.Max(scores) + 50
}
