package setpiece

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/edit"
	"setpiece/internal/language/command"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// In testdata/edits.txt, "= DESCRIPTION" starts a scene, or "+ DESCRIPTION" a furnished one, and each line
// after it is "EDIT | FACT; FACT", with ">>" between edits that follow one another. A fact is about an id
// of the first scene, or about "*noun" for what is new. Besides, there must be no fault and no shortfall,
// and what no fact names must keep its pose, unless what bore it changed or the line ends in "others may yield".
func TestEditsAsPeopleSayThem(t *testing.T) {
	data, err := os.ReadFile("testdata/edits.txt")
	if err != nil {
		t.Fatal(err)
	}
	j, err := Options{Assets: testAssets}.prepare()
	if err != nil {
		t.Fatal(err)
	}
	resolve := func(ctx context.Context, g *scenegraph.Graph, avoid map[string][]string) (map[string]*assets.Model, error) {
		return j.resolver.Resolve(ctx, g, assets.Options{Avoid: avoid})
	}
	var first *Result
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "= ") || strings.HasPrefix(line, "+ ") {
			first = mustCompose(t, line[2:], Options{Unfurnished: line[0] == '='})
		}
		texts, facts, ok := strings.Cut(strings.TrimSpace(line), " | ")
		if !ok {
			continue
		}
		t.Run(texts, func(t *testing.T) {
			e := edit.New(first.Graph, first.Scene, j.layout, resolve)
			var err error
			for text := range strings.SplitSeq(texts, " >> ") {
				if err = errors.Join(err, e.Do(t.Context(), text)); !command.Repeats(text) {
					e.Text = text
				}
			}
			if cause, refused := strings.CutPrefix(facts, "refused "); refused || err != nil {
				if !refused || !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), cause) {
					t.Errorf("got %v", err)
				}
				return
			}
			facts, mayYield := strings.CutSuffix(facts, "; others may yield")
			(&outcome{before: first.Scene, mayYield: mayYield, Editor: e}).check(t, strings.Split(facts, "; "))
		})
	}
}

type outcome struct {
	before   *scene.Scene
	mayYield bool
	*edit.Editor
}

func (o *outcome) check(t *testing.T, facts []string) {
	named := map[string]bool{}
	for _, fact := range facts {
		f := strings.Fields(fact)
		if named[f[0]] = true; !o.holds(f) {
			t.Errorf("not so: %s; relations %v", fact, o.Graph.Relations)
		}
	}
	if report := measure.Check(o.Graph, o.Scene); !report.OK() || len(o.Diagnostics.Shortfalls()) > 0 {
		t.Errorf("%v %v %v", report.Faults, report.Unmet(), o.Diagnostics.Shortfalls())
	}
	for _, room := range o.Scene.Rooms() {
		for _, hole := range room.Openings {
			if is := o.Scene.Object(hole.ID); hole.ID != "" && (is == nil || is.Bounds().Center().Distance(room.Hole(hole).Center()) > 0.3) {
				t.Errorf("%s does not fill its opening", hole.ID)
			}
		}
	}
	var concerned func(was *scene.Object) bool
	concerned = func(was *scene.Object) bool {
		return was != nil && (named[was.ID] || named[was.Object] || slices.ContainsFunc(strings.Fields(was.Name), func(w string) bool { return named[w] }) ||
			slices.ContainsFunc(was.RestingOn, func(id string) bool { return concerned(o.before.Object(id)) }))
	}
	kept := func(was, is *scene.Object) bool { // A new rug lifts what stands on it by its thickness.
		return is.Pose == was.Pose || named["*rug"] && is.Position.Distance(was.Position) < 0.003
	}
	for _, was := range o.before.Objects {
		if is := o.Scene.Object(o.Now(was.ID)); !named["room"] && !o.mayYield && !concerned(&was) && (is == nil || !kept(&was, is) || is.Scale != was.Scale) {
			t.Errorf("%s changed", was.ID)
		}
	}
}

// pairs returns the copies that a fact names, as they were and as they are.
func (o *outcome) pairs(name string) (pairs [][2]*scene.Object) {
	old := map[string]bool{}
	for i, was := range o.before.Objects {
		is := o.Scene.Object(o.Now(was.ID))
		if is != nil && is.Name != was.Name {
			is = nil
		}
		if old[o.Now(was.ID)] = is != nil; was.ID == name || was.Object == name {
			pairs = append(pairs, [2]*scene.Object{&o.before.Objects[i], is})
		}
	}
	for i, is := range o.Scene.Objects {
		if noun, ok := strings.CutPrefix(name, "*"); ok && !old[is.ID] && strings.Contains(is.Name, noun) {
			pairs = append(pairs, [2]*scene.Object{nil, &o.Scene.Objects[i]})
		}
	}
	return pairs
}

func (o *outcome) holds(f []string) bool {
	switch {
	case f[0] == "ground":
		return string(o.Scene.Ground) == f[1]
	case f[0] == "spaces": // the ids of all whose walls, floor or ground is something
		var ids []string
		for _, s := range o.Scene.Site.Spaces {
			if map[string]string{"walls": s.WallColor, "floor": s.FloorColor, "ground": string(s.Ground)}[f[1]] == f[2] {
				ids = append(ids, s.ID)
			}
		}
		return slices.Equal(ids, f[3:]) || f[3] == "all" && len(ids) == len(o.Scene.Site.Spaces)
	case f[0] == "walls":
		return o.Scene.Room.WallColor == strings.Join(f[1:], " ")
	case f[0] == "floor":
		return o.Scene.Room.FloorColor == strings.Join(f[1:], " ")
	case f[0] == "room":
		size := o.Scene.Room.Inside().Size()
		return size != o.before.Room.Inside().Size() && matches(size, f[1:])
	case f[1] == "count":
		others := func(is scene.Object) bool { return !strings.HasSuffix(" "+is.Name, " "+f[0]) }
		return strconv.Itoa(len(slices.DeleteFunc(slices.Clone(o.Scene.Objects), others))) == f[2]
	}
	pairs := o.pairs(f[0])
	return len(pairs) > 0 && !slices.ContainsFunc(pairs, func(p [2]*scene.Object) bool { return !o.holdsOf(p[0], p[1], f[1], f[2:]) })
}

// matches compares a vector with three numbers, of which "-" is any.
func matches(v r3.Vector, numbers []string) bool {
	for i, x := range []float64{v.X, v.Y, v.Z} {
		if want, err := strconv.ParseFloat(numbers[i], 64); err == nil && math.Abs(x-want) > 0.005 {
			return false
		}
	}
	return true
}

func (o *outcome) holdsOf(was, is *scene.Object, what string, args []string) bool {
	if is == nil {
		return what == "gone"
	}
	size := func(x *scene.Object) r3.Vector {
		s := x.Mesh.Bounds().Size()
		return r3.Vector{X: s.X * x.Scale.X, Y: s.Y * x.Scale.Y, Z: s.Z * x.Scale.Z}
	}
	said, value := o.Graph.Object(is.ID), strings.Join(args, " ")
	switch what {
	case "exists", "gone":
		return what == "exists"
	case "color", "material", "posture":
		return map[string]string{"color": said.Color, "material": said.Material, "posture": string(said.Posture)}[what] == value
	case "within":
		i := slices.IndexFunc(o.Scene.Site.Spaces, func(s scene.Space) bool { return s.ID == value })
		return said.Space == value && o.Scene.Site.Spaces[i].Outline.Tidy().Holds(plan.Flat(is.Bounds().Center()))
	case "repainted":
		return is.Mesh != was.Mesh && is.Pose == was.Pose
	case "remodelled":
		return is.Asset != was.Asset
	case "size":
		a, b := size(was), size(is)
		return matches(r3.Vector{X: b.X / a.X, Y: b.Y / a.Y, Z: b.Z / a.Z}, args)
	case "width":
		return matches(size(is), []string{value, "-", "-"})
	case "height":
		return matches(size(is), []string{"-", "-", value})
	case "bigger", "smaller":
		return size(is) != size(was) && size(is).Norm() > size(was).Norm() == (what == "bigger")
	case "moved":
		return matches(is.Position.Sub(was.Position), args)
	case "went":
		d := is.Position.Sub(was.Position)
		return map[string]float64{"left": -d.X, "right": d.X, "front": -d.Y, "back": d.Y, "up": d.Z, "down": -d.Z, "somewhere": d.Norm()}[value] > 0.02
	case "turned":
		degrees, _ := strconv.ParseFloat(value, 64)
		return math.Abs(math.Remainder(is.Rotation.Heading()-was.Rotation.Heading()-degrees*math.Pi/180, 2*math.Pi)) < 0.02
	case "nearer", "farther", "crossed":
		other := o.pairs(value)[0]
		a, b := was.Position.Sub(other[0].Position), is.Position.Sub(other[1].Position)
		a.Z, b.Z = 0, 0
		return map[string]bool{"nearer": b.Norm() < a.Norm()-0.01, "farther": b.Norm() > a.Norm()+0.01, "crossed": a.Dot(b) < 0}[what]
	}
	g := o.Graph.Clone()
	r := scenegraph.Relation{Subject: is.ID, Type: scenegraph.RelationType(what), Target: args[0], Part: strings.Join(args[1:], " ")}
	g.Relations = []scenegraph.Relation{r}
	if targets := o.pairs(args[0]); len(targets) > 0 {
		g.Relations = nil
		for _, target := range targets {
			r.Target = target[1].ID
			g.Relations = append(g.Relations, r)
		}
	}
	if !slices.Contains(scenegraph.RelationTypes(), r.Type) {
		panic(fmt.Sprint("no such fact: ", what))
	}
	return slices.ContainsFunc(measure.Check(g, o.Scene).Relations, func(f measure.Finding) bool { return f.Met })
}
