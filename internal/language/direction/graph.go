package direction

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// Direct gives the graph of the rest of the text its light and its camera. Call [Directions.Switch] once it is furnished.
func (d Directions) Direct(g *scenegraph.Graph) {
	g.Light = g.Light.With(d.Light.Light)
	d.bring(g)
	outdoor := func(o scenegraph.Object) bool {
		own := concept.For(o.Name)
		return own.Has(concept.Large) && !own.Has(concept.Furniture)
	}
	if (g.Light.Time != "" || g.Light.Weather != "") && g.Ground == "" && g.Site == nil && g.Room == nil && slices.ContainsFunc(g.Objects, outdoor) {
		g.Ground = scenegraph.GroundGrass
	}
	if g.Light.Weather == "snow" && !g.Indoors() && (g.Ground == "" || g.Ground == scenegraph.GroundGrass) {
		g.Ground = scenegraph.GroundSnow
	}
	camera := d.Camera.Camera
	if subject := concept.Of(d.Subject); subject != nil {
		at := slices.IndexFunc(g.Objects, func(o scenegraph.Object) bool { return concept.For(o.Name).IsA(subject) })
		if at >= 0 {
			camera.Subject = g.Objects[at].ID
		} else if g.Indoors() && !subject.Has(concept.Large) { // It is named nowhere else, and must be there.
			camera.Subject, g.Objects = "subject", append(g.Objects, scenegraph.Object{ID: "subject", Name: subject.Name})
		}
	}
	if camera != (scenegraph.Camera{}) {
		g.Cameras = []scenegraph.Camera{g.MainCamera().With(camera)}
	}
	d.Switch(g)
}

// bring adds what gives the light that was asked for, if the graph has nothing of the kind.
func (d Directions) bring(g *scenegraph.Graph) {
	source := concept.Exact(d.brings)
	if source == nil || slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return givesLight(concept.For(o.Name)) }) || g.Object(source.Name) != nil {
		return
	}
	if g.Indoors() && source.Has(concept.Rooted) {
		source = concept.Exact("fireplace")
	}
	o := scenegraph.Object{ID: source.Name, Name: source.Name}
	if small := source.Extent() < 0.2; small {
		o.Count = 3
	}
	if at := slices.IndexFunc(g.Objects, func(o scenegraph.Object) bool { return concept.For(o.Name).Has(concept.Worktop | concept.SatAt) }); at >= 0 && source.Extent() < 0.6 {
		g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.On, Target: g.Objects[at].ID})
	}
	g.Objects = append(g.Objects, o)
}

// Switch switches the objects of a graph that the words said are on or off.
func (d Directions) Switch(g *scenegraph.Graph) {
	for i := range g.Objects {
		o, own := &g.Objects[i], concept.For(g.Objects[i].Name)
		if on, all := d.switches[nil]; all && own.Has(concept.Luminous) {
			o.Lit = &on
		}
		for kind := own; kind != nil && !o.Optional; kind = kind.Parent() {
			if on, said := d.switches[kind]; said {
				o.Lit = &on
				break
			}
		}
	}
}
