package layout_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func near(got, want, slack float64) bool { return math.Abs(got-want) <= slack }

func tilt(s *scene.Scene, id string) float64 {
	return math.Acos(math.Abs(s.Object(id).Rotation.Up().Z)) * 180 / math.Pi
}

// Each case is checked against what is known in advance of the fixture meshes, not only by the
// measures that the solver itself uses.
func TestRelations(t *testing.T) {
	restsAt := func(id string, z float64) func(*scene.Scene) bool {
		return func(s *scene.Scene) bool { return near(box(s, id).Min.Z, z, 0.001) }
	}
	for text, holds := range map[string]func(*scene.Scene) bool{
		"cube chair: cube on chair":                         restsAt("cube", 0.45),
		"cube bed: cube on bed":                             restsAt("cube", 0.5),
		"cube bookcase: cube on bookcase":                   restsAt("cube", 1.3),
		"cube bookcase: cube on bookcase/bottom shelf":      restsAt("cube", 0.1),
		"cube bookcase: cube on bookcase/top":               restsAt("cube", 2.1),
		"cube*6/stack table: cube on table":                 func(s *scene.Scene) bool { return near(box(s, "cube#6").Min.Z, 1.25, 0.003) },
		"cube cube2 chair: cube on chair; cube2 near cube":  restsAt("cube2", 0.45),
		"sofa mug table: mug on table; sofa near mug":       restsAt("sofa", 0),
		"cat table: cat under table":                        restsAt("cat", 0),
		"cube plate table: plate under cube; cube on table": restsAt("cube", 0.765),
		"rug table: rug under table":                        restsAt("table", 0.002),
		"apple bowl: apple in bowl":                         restsAt("apple", 0.005),
		"cube table: cube on table": func(s *scene.Scene) bool {
			return box(s, "cube").Center().Distance(box(s, "table").Center().Add(r3.Vector{Z: 0.425})) < 0.05
		},
		"apple*14 bowl: apple in bowl": func(s *scene.Scene) bool { return s.Bounds().Max.Z > 0.09 && s.Bounds().Max.Z < 0.25 },
		"apple*10/pile":                func(s *scene.Scene) bool { return s.Bounds().Max.Z > 0.1 && s.Bounds().Size().X < 0.4 },
		"spoon mug: spoon in mug":      func(s *scene.Scene) bool { return box(s, "spoon").Max.Z > 0.14 && box(s, "spoon").Min.Z < 0.01 },
		"broom wardrobe: broom leaning-on wardrobe": func(s *scene.Scene) bool {
			return near(tilt(s, "broom"), 16, 8) && box(s, "broom").Min.Y < box(s, "wardrobe").Max.Y
		},
		"rose*3 vase: rose in vase": func(s *scene.Scene) bool {
			return !slices.ContainsFunc(s.Objects[:3], func(o scene.Object) bool { return o.Bounds().Min.Z > 0.1 || o.Bounds().Max.Z < 0.4 })
		},
		"mug book: mug on book":                                       restsAt("mug", 0.03),
		"book table: book on table":                                   func(s *scene.Scene) bool { return near(box(s, "book").Size().Z, 0.03, 0.001) },
		"book bookcase: book on bookcase":                             func(s *scene.Scene) bool { return near(box(s, "book").Size().Z, 0.22, 0.001) },
		"broom wardrobe rug: broom leaning-on wardrobe; broom on rug": restsAt("wardrobe", 0.002),
		"backpack chair: backpack hanging-from chair": func(s *scene.Scene) bool {
			return near(box(s, "backpack").Min.Y, box(s, "chair").Max.Y, 0.001) && box(s, "backpack").Max.Z > 0.7
		},
		"sofa wardrobe: sofa near wardrobe; sofa facing wardrobe": func(s *scene.Scene) bool { return box(s, "sofa").Max.Y < box(s, "wardrobe").Min.Y },
		"cat tree: cat under tree": func(s *scene.Scene) bool {
			return near(math.Abs(box(s, "cat").Center().X-box(s, "tree").Center().X), 0.4, 0.15)
		},
		"man man2 sofa: man on sofa; man2 on sofa": func(s *scene.Scene) bool {
			return !slices.ContainsFunc(s.Objects[:2], func(o scene.Object) bool { return o.Bounds().Min.Z > 0.05 || o.Bounds().Min.Y > box(s, "sofa").Min.Y })
		},
		"hammer crate: hammer leaning-on crate": func(s *scene.Scene) bool { return box(s, "hammer").Max.Z > 0.3 },
		"bicycle tree: bicycle leaning-on tree": func(s *scene.Scene) bool {
			b := box(s, "bicycle")
			return near(tilt(s, "bicycle"), 10, 5) && b.Size().X > 1.6 && near(b.Max.Y, box(s, "tree").Center().Y-0.15, 0.02)
		},
		"lamp tree: lamp hanging-from tree": func(s *scene.Scene) bool { return s.Object("lamp").Fixed && near(box(s, "lamp").Max.Z, 2.5, 0.3) },
		"hat cat: hat attached-to cat":      restsAt("hat", 0.3),
		"cube table: cube above table":      func(s *scene.Scene) bool { return s.Object("cube").Fixed && box(s, "cube").Min.Z > 0.8 },
		"cat crate: cat left crate": func(s *scene.Scene) bool {
			a, b := box(s, "cat"), box(s, "crate")
			return near(b.Min.X-a.Max.X, 0.1, 0.1) && near(a.Center().Y, b.Center().Y, 0.01)
		},
		"cat cat2: cat facing cat2; cat2 facing cat": func(s *scene.Scene) bool {
			return s.Object("cat").Rotation.Front().Dot(s.Object("cat2").Rotation.Front()) < -0.99
		},
		"cat crate stool: cat between crate stool": func(s *scene.Scene) bool {
			return box(s, "crate").Max.X < box(s, "cat").Min.X && box(s, "cat").Max.X < box(s, "stool").Min.X
		},
		"chair*4 table: chair around table": func(s *scene.Scene) bool {
			var sum r3.Vector
			for _, o := range s.Objects[:4] {
				sum = sum.Add(o.Position.Sub(s.Object("table").Position))
			}
			return sum.Norm() < 0.05
		},
		"lamp*2 nightstand*2: lamp on nightstand": func(s *scene.Scene) bool {
			return s.Object("lamp#1").RestingOn[0] == "nightstand#1" && s.Object("lamp#2").RestingOn[0] == "nightstand#2"
		},
		"book*12 bookcase: book on bookcase": func(s *scene.Scene) bool {
			return near(box(s, "book#12").Max.X-box(s, "book#1").Min.X, 12*0.032, 0.02)
		},
	} {
		t.Run(text, func(t *testing.T) {
			for seed := range uint64(3) {
				if s := met(t, graph(text), layout.Options{Seed: seed}); !holds(s) {
					data, _ := json.Marshal(s.Objects)
					t.Fatalf("seed %d: not as a person would have it: %s", seed, data)
				}
			}
		})
	}
}

func TestNumbersInTheGraphAreKept(t *testing.T) {
	g := graph("crate cube table chair: cube right crate; chair rotation")
	g.Objects[0].Pose = &scenegraph.Pose{Position: [3]float64{2, 3, 0}}
	g.Objects[1].Extent, g.Objects[1].Posture = 0.2, scenegraph.UpsideDown
	g.Objects[2].Width, g.Objects[2].Height = 2, 0.5
	g.Relations[0].Distance = new(0.7)
	g.Relations = append(g.Relations, scenegraph.Relation{Subject: "chair", Type: scenegraph.Rotation, Angle: 90})
	s := met(t, g, layout.Options{})
	for what, ok := range map[string]bool{
		"pose":     s.Object("crate").Position == r3.Vector{X: 2, Y: 3},
		"distance": near(box(s, "cube").Min.X-box(s, "crate").Max.X, 0.7, 0.002),
		"extent":   near(box(s, "cube").Size().Z, 0.2, 1e-6),
		"posture":  s.Object("cube").Rotation.Up().Z < -0.99,
		"stretch":  near(box(s, "table").Size().X, 2, 1e-6) && near(box(s, "table").Size().Z, 0.5, 1e-6),
		"angle":    s.Object("chair").Rotation.Front().X > 0.999,
	} {
		if !ok {
			t.Errorf("the %s was not kept", what)
		}
	}
}

func TestDuplicates(t *testing.T) {
	for _, how := range []scenegraph.Duplication{scenegraph.DuplicateX, scenegraph.DuplicateY, scenegraph.DuplicateFacing} {
		g := graph("lamp desk cat: lamp on desk; cat left desk")
		g.Duplicate = how
		s := met(t, g, layout.Options{})
		first, second := s.Object("desk#1"), s.Object("desk#2")
		apart, alike := second.Position.Sub(first.Position), first.Rotation.Front().Dot(second.Rotation.Front())
		if (apart.X > 1) != (how == scenegraph.DuplicateX) || (alike < 0) != (how == scenegraph.DuplicateFacing) || s.Object("lamp#2").RestingOn[0] != "desk#2" {
			t.Errorf("%s: the second desk is %v away, and their fronts agree by %v", how, apart, alike)
		}
	}
}

func TestRoomsAreLaidOutAsPeopleLeaveUnsaid(t *testing.T) {
	g := graph("room bed nightstand*2 lamp*2 wardrobe desk chair rug door window painting chandelier:" +
		"painting mounted-on wall; painting above bed; chandelier hanging-from ceiling; desk under window")
	for seed := range uint64(5) {
		s := met(t, g, layout.Options{Seed: seed})
		room, inside := measure.Check(g, s).Room, s.Room.Inside()
		backed := func(id string) bool {
			o := s.Object(id)
			behind := o.Bounds().Shift(o.Rotation.Front().Mul(-0.05))
			return inside.Union(behind) != inside
		}
		flanking := s.Object("nightstand#1").Position.Add(s.Object("nightstand#2").Position).Mul(0.5).Sub(s.Object("bed").Position)
		for what, ok := range map[string]bool{
			"backs are to walls":         backed("bed") && backed("wardrobe") && backed("desk"),
			"nightstands flank the head": flanking.Normalize().Dot(s.Object("bed").Rotation.Front()) < -0.95,
			"lamps are on nightstands":   strings.HasPrefix(s.Object("lamp#2").RestingOn[0], "nightstand"),
			"the chair faces the desk":   s.Object("chair").Rotation.Front().Dot(s.Object("desk").Rotation.Front()) < -0.99,
			"the rug is under the bed":   slices.Contains(s.Object("bed").RestingOn, "rug"),
			"door and window have holes": len(s.Room.Openings) == 2,
			"the room can be used":       len(room.Problems) == 0 && room.Connected > 0.95,
			"the chandelier is overhead": near(box(s, "chandelier").Max.Z, s.Room.Height, 0.001),
		} {
			if !ok {
				t.Errorf("seed %d: it is not so that %s; %+v", seed, what, room)
			}
		}
	}
}

func TestWhatCannotBeDoneIsReportedAndStillStands(t *testing.T) {
	for text, want := range map[string]string{
		"sofa mug: sofa in mug":                                 "sofa",
		"plate*500 stool: plate on stool":                       "of 500 copies",
		"wardrobe stool: wardrobe under stool; stool on ground": "wardrobe",
	} {
		g := graph(text)
		s := solve(t, g, layout.Options{})
		if len(s.Unmet) != 1 || !strings.Contains(measure.Say(s.Unmet[0].Relation)+s.Unmet[0].Reason, want) && !strings.Contains(text, "under") || s.Score >= 1 {
			t.Errorf("%s: got score %v and unmet %+v", text, s.Score, s.Unmet)
		}
		if slices.ContainsFunc(s.Warnings, func(d diagnostic.Diagnostic) bool { return d.Code == diagnostic.Resized }) {
			t.Errorf("%s: resized in vain: %v", text, s.Warnings)
		}
	}
}

func TestAGuessedSizeGivesWay(t *testing.T) {
	g := graph("cube mug: cube in mug")
	models := modelsOf(g)
	models["cube"].SizeGuessed = true
	s, err := layout.Solve(t.Context(), g, models, layout.Options{})
	if err != nil || len(s.Unmet) > 0 || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0].Text, "cube was resized") {
		t.Fatalf("got %v, unmet %v, warnings %q", err, s.Unmet, s.Warnings)
	}
	g.Objects[0].Extent, g.Objects[1].Extent = 0.1, 0.1
	if s = solve(t, g, layout.Options{}); len(s.Unmet) != 1 || len(s.Warnings) > 0 {
		t.Errorf("stated sizes: got unmet %v, warnings %q", s.Unmet, s.Warnings)
	}
}

func TestBadRequests(t *testing.T) {
	g := graph("cube table: cube on table")
	for want, opts := range map[string]layout.Options{
		`did you mean "paper"`:  {Method: "papre"},
		`did you mean "magnet"`: {Ablate: []layout.Step{"magnets"}},
		`no copy "cup"`:         {From: solve(t, g, layout.Options{}), Changes: []layout.Change{{ID: "cup"}}},
	} {
		if _, err := layout.Solve(t.Context(), g, modelsOf(g), opts); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := layout.Solve(t.Context(), g, nil, layout.Options{}); !errors.Is(err, fault.ErrInput) {
		t.Errorf("no models: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := layout.Solve(ctx, g, modelsOf(g), layout.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestASeedGivesOneSceneOnAnyNumberOfCores(t *testing.T) {
	g := graph("room bed nightstand*2 bowl apple*5 table chair*3 door broom: apple in bowl; broom leaning-on wall")
	encoded := func(seed uint64, cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		data, _ := json.Marshal(met(t, g, layout.Options{Seed: seed}).Objects)
		return data
	}
	if !bytes.Equal(encoded(1, 1), encoded(1, 8)) {
		t.Error("one core and eight differ")
	}
	if bytes.Equal(encoded(1, 2), encoded(2, 2)) {
		t.Error("two seeds give the same scene")
	}
}

func TestThePapersMethodAndAblations(t *testing.T) {
	g := graph("cube chair: cube on chair")
	for name, c := range map[string]struct {
		opts   layout.Options
		height float64
		over   bool // the middle of the chair
	}{
		"boxes only":         {layout.Options{Method: layout.Paper, Ablate: []layout.Step{layout.Magnet}}, 0.9, true},
		"pulled to the back": {layout.Options{Method: layout.Paper}, 0.9, false},
		"no pool":            {layout.Options{Method: layout.Paper, Ablate: []layout.Step{layout.Pool}}, 0, false},
		"ours by boxes":      {layout.Options{Ablate: []layout.Step{layout.Surfaces, layout.Magnet}}, 0.9, true},
	} {
		s, err := layout.Solve(t.Context(), g, modelsOf(g), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		off := box(s, "cube").Center().Sub(box(s, "chair").Center())
		if got := box(s, "cube").Min.Z; !near(got, c.height, 0.001) || (math.Hypot(off.X, off.Y) < 0.01) != c.over {
			t.Errorf("%s: the cube is at %v, %v from the chair's middle", name, got, off)
		}
	}
}

func TestThePapersMagnetSinksNothing(t *testing.T) {
	g := graph("cube table: cube on table")
	s, err := layout.Solve(t.Context(), g, modelsOf(g), layout.Options{Method: layout.Paper})
	if err != nil {
		t.Fatal(err)
	}
	if off := box(s, "cube").Center().Sub(box(s, "table").Center()); !near(box(s, "cube").Min.Z, box(s, "table").Max.Z, 0.001) || math.Hypot(off.X, off.Y) > 0.01 {
		t.Errorf("the cube is at %v", box(s, "cube"))
	}
}

func TestThePapersSupervisorMovesNoFartherThanItMay(t *testing.T) {
	g := graph("cube table: cube on table")
	opts := layout.Options{Method: layout.Paper, Ablate: []layout.Step{layout.Pool}}
	row, err := layout.Solve(t.Context(), g, modelsOf(g), opts)
	if err != nil {
		t.Fatal(err)
	}
	opts.From, opts.Changes = row, []layout.Change{{ID: "cube"}}
	for _, opts.MaxMove = range []float64{0, 2} {
		s, err := layout.Solve(t.Context(), g, modelsOf(g), opts)
		if err != nil {
			t.Fatal(err)
		}
		if up := near(box(s, "cube").Min.Z, box(s, "table").Max.Z, 0.001); up != (opts.MaxMove > 0) {
			t.Errorf("with moves of %v m, the cube is at %v", opts.MaxMove, box(s, "cube"))
		}
	}
}
