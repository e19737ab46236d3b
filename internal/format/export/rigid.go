package export

import (
	"context"
	"runtime"

	"github.com/golang/geo/r3"
	"golang.org/x/sync/errgroup"

	"setpiece/internal/mesh/convex"
	"setpiece/scene"
)

// Meshes do not say what they are made of, so all are taken to be wood, as a shell that is thicker
// for bigger things.
const (
	density                      = 600       // kg/m³
	shellShare                   = 1.0 / 120 // of the longest side, for each of a board's two faces
	thinnestShell, thickestShell = 0.001, 0.03
	// friction is above that of the layout, which leaves a margin.
	friction = 0.8
)

// rigid is a prototype as a simulator needs it.
type rigid struct {
	solid *convex.Solid
	mass  float64
	// inertia is about the centre: xx, yy, zz, xy, xz and yz.
	inertia [6]float64
}

// simulate gives each prototype its collision parts and its mass.
func simulate(ctx context.Context, s *scene.Scene, instances []instance, prototypes []*prototype) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range prototypes {
		group.Go(func() error {
			if ctx.Err() == nil {
				p.solid = convex.Cover(p.mesh)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	bodies := make([]convex.Body, len(instances))
	for i, in := range instances {
		bodies[i] = convex.Body{Solid: in.solid, Pose: in.Pose}
	}
	convex.Separate(bodies)
	for _, p := range prototypes {
		p.weigh()
	}
	ballast(s, instances)
	return ctx.Err()
}

// weigh sets the mass and the inertia of a thin shell, or of a solid where that would be lighter.
func (p *prototype) weigh() {
	center := p.solid.Center()
	var area, volume float64
	var xx, yy, zz, xy, xz, yz float64
	for _, part := range p.mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := part.Positions[t[0]].Vector(), part.Positions[t[1]].Vector(), part.Positions[t[2]].Vector()
			share := b.Sub(a).Cross(c.Sub(a)).Norm() / 6                      // a third of its area
			for _, ends := range [3]r3.Vector{a.Add(b), b.Add(c), c.Add(a)} { // the middles of the edges integrate a quadratic exactly
				d := ends.Mul(0.5).Sub(center)
				xx, yy, zz, xy, xz, yz = xx+share*d.X*d.X, yy+share*d.Y*d.Y, zz+share*d.Z*d.Z, xy+share*d.X*d.Y, xz+share*d.X*d.Z, yz+share*d.Y*d.Z
				area += share
			}
		}
	}
	for _, h := range p.solid.Hulls() {
		volume += h.Volume()
	}
	shell := max(thinnestShell, min(thickestShell, shellShare*p.mesh.Bounds().Extent()))
	p.mass = max(1e-6, density*min(volume, area*shell))
	k, thick := p.mass/max(area, 1e-12), p.mass*shell*shell/6 // the shell's own thickness keeps a sheet's inertia proper
	p.inertia = [6]float64{k*(yy+zz) + thick, k*(xx+zz) + thick, k*(xx+yy) + thick, -k * xy, -k * xz, -k * yz}
}
