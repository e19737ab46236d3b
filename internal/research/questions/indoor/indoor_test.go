package indoor

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/golang/geo/r2"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	qt "setpiece/internal/research/questions/questionstest"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// A reader knows a room from the text of a prompt.
type reader struct {
	prompt string
	room   r2.Point
	marks  map[int]r2.Point
	step   float64
}

func (r reader) find(expr string) [][]string {
	return regexp.MustCompile(strings.ReplaceAll(expr, "#", `([\d.]*\d)(?: cm)?`)).FindAllStringSubmatch(r.prompt, -1)
}

func value(word string) float64 {
	v, _ := strconv.ParseFloat(word, 64)
	return v
}

func point(x, y string) r2.Point { return r2.Point{X: value(x), Y: value(y)} }

// read takes the marks from the text. Only where the question says that it needs its picture are
// they given, as one who looked would have them.
func read(t *testing.T, q *questions.Question) reader {
	r := reader{prompt: q.Prompt, marks: map[int]r2.Point{}}
	m := r.find(`measures # along X and # along Y`)[0]
	r.room = point(m[1], m[2])
	for _, m := range r.find(`grid, # apart`) {
		r.step = value(m[1])
	}
	for _, m := range r.find(`#=\(#, #\)`) {
		r.marks[int(value(m[1]))] = point(m[2], m[3])
	}
	rows := r.find(`(?m)^\[[\d,]+\]$`)
	for y, row := range rows {
		var numbers []int
		_ = json.Unmarshal([]byte(row[0]), &numbers)
		for x, n := range numbers {
			r.marks[n] = r2.Point{X: float64(x), Y: float64(len(rows) - 1 - y)}.Mul(r.step)
		}
	}
	if q.NeedsPicture && len(r.marks) == 0 {
		for n, at := range qt.Facts[placeTruth](t, q).Marks {
			r.marks[n] = r2.Point{X: at[0], Y: at[1]}
		}
	}
	return r
}

func (r reader) markAt(p r2.Point, within float64) string {
	best := "none"
	for n, at := range r.marks {
		if d := at.Sub(p).Norm(); d < within {
			best, within = strconv.Itoa(n), d
		}
	}
	return best
}

const place = `(?:mark #|\(#, #\))`

func (r reader) place(m []string) r2.Point {
	if m[0] != "" {
		return r.marks[int(value(m[0]))]
	}
	return point(m[1], m[2])
}

func (r reader) solvePlace() string {
	sign, say := map[string]float64{"left": -1, "right": 1}, func(p r2.Point) string { return fmt.Sprintf("(%.4f, %.4f)", p.X, p.Y) }
	for _, m := range r.find(`lies # to the (\w+) of \(#, #\)`) {
		return say(point(m[3], m[4]).Add(r2.Point{X: sign[m[2]] * value(m[1])}))
	}
	for _, m := range r.find(`to the (\w+) of mark #`) {
		return r.markAt(r.marks[int(value(m[2]))].Add(r2.Point{X: sign[m[1]] * r.step}), r.step/2)
	}
	var corners []string
	for _, c := range r2.RectFromPoints(r2.Point{}, r.room).Vertices() {
		if corners = append(corners, say(c)); r.step > 0 {
			corners[len(corners)-1] = r.markAt(c, math.Inf(1))
		}
	}
	return strings.Join(corners, ", ")
}

func (r reader) solveSpace() string {
	var rects []r2.Rect
	for _, m := range r.find(`# along X by # along Y, centred on ` + place) {
		rects = append(rects, r2.RectFromCenterSize(r.place(m[3:]), point(m[1], m[2])))
	}
	return questions.Word(!rects[0].Intersects(rects[1]))
}

func TestThePromptAloneSolvesS1(t *testing.T) {
	s := qt.Make(t, Tasks(), "s1", questions.Options{PerCell: 4, With: []string{"visual=none,sketch"}})
	qt.Solves(t, s, func(q *questions.Question) string { return read(t, q).solvePlace() })
	qt.AtChance(t, s, 1, func(q *questions.Question, _ *rand.Rand) string {
		if !q.NeedsPicture {
			return ""
		}
		for _, m := range (reader{prompt: q.Prompt}).find(`to the (\w+) of mark #`) { // as models do: suppose the marks are in order
			return fmt.Sprint(value(m[2]) + map[string]float64{"left": -1, "right": 1}[m[1]])
		}
		return "1, 7, 43, 49"
	})
}

func TestThePromptAloneSolvesS2AndTheMeshesAgree(t *testing.T) {
	s := qt.Make(t, Tasks(), "s2 s2-tool", questions.Options{PerCell: 3, With: []string{"visual=none,sketch"}})
	if len(s.Questions) != 2*24*3 {
		t.Errorf("%d questions, want 3 for each cell", len(s.Questions))
	}
	qt.Balanced(t, s)
	qt.Solves(t, s, func(q *questions.Question) string {
		if q.Task == "s2-tool" && q.Factors["coordinates"] == marks && len(q.Images) > 0 {
			return "" // only the tool knows where the marks are
		}
		return read(t, q).solveSpace()
	})
	scenes := qt.Scenes(t, s)
	qt.Solves(t, s, func(q *questions.Question) string {
		truth, source := qt.Facts[spaceTruth](t, q), scenes(q).Scene
		truth.New.Mesh = source.Object(truth.New.ID).Mesh
		_, _, footings := measure.Load(&scene.Scene{Objects: []scene.Object{*source.Object(truth.Existing), truth.New}})
		return questions.Word(footings[1].Clear())
	})
}

// told returns the footprint that an S3 prompt gives, in the frame of the saved scene.
func told(t *testing.T, q *questions.Question, room *scene.Room) plan.Rect {
	r := read(t, q)
	m := r.find(`# wide and # deep, centred on ` + place + `, with bearing #`)[0]
	scale, angle := room.Width/r.room.X, value(m[6])*degree
	front := r2.Point{X: math.Sin(angle), Y: math.Cos(angle)}
	center := r.place(m[3:]).Sub(r.room.Mul(0.5)).Mul(scale)
	if qt.Facts[placementTruth](t, q).Turned {
		center, front = center.Mul(-1), front.Mul(-1)
	}
	return plan.Rect{Center: center, Half: point(m[1], m[2]).Mul(scale / 2), Right: front.Ortho()}
}

// oddOnPaper is all that one can tell without the picture: that a thing faces a wall, or is askew.
func oddOnPaper(r plan.Rect, room *scene.Room) bool {
	ahead := r.Beyond(r.Front(), 0.3).Center
	return math.Abs(ahead.X) > room.Width/2 || math.Abs(ahead.Y) > room.Depth/2 || min(math.Abs(r.Right.X), math.Abs(r.Right.Y)) > 0.35
}

func TestS3AgreesWithACheckOfTheSceneThatItsPromptDescribes(t *testing.T) {
	s := qt.Make(t, Tasks(), "s3", questions.Options{PerCell: 4, With: []string{"visual=top-down", "coordinates=absolute", "prompt=all", "faults=all"}})
	qt.Balanced(t, s)
	scenes, faults := qt.Scenes(t, s), map[string]bool{}
	qt.Solves(t, s, func(q *questions.Question) string {
		truth, source := qt.Facts[placementTruth](t, q), scenes(q)
		faults[truth.Fault] = true
		if strings.Count(q.Prompt, " wide and ") != 1 || strings.Contains(q.Prompt, "already holds") != (q.Factors["prompt"] == "redundant") {
			t.Errorf("the prompt tells too much or too little of the room:\n%s", q.Prompt)
		}
		if q.Factors["prompt"] != "implicit" {
			return ""
		}
		room, rect := source.Scene.Clone(), told(t, q, source.Scene.Room)
		piece := *room.Object(truth.New.ID)
		room.Objects = slices.DeleteFunc(room.Objects, func(o scene.Object) bool { return !slices.Contains(truth.Shown, o.ID) })
		before := measure.Check(source.Graph, room).Room.Problems
		piece.Pose = geom.Pose{Position: plan.Lift(rect.Center, piece.Position.Z), Rotation: geom.Yaw(rect.Yaw())}
		if off := piece.Position.Sub(truth.New.Position).Norm() + piece.Rotation.Front().Sub(truth.New.Rotation.Front()).Norm(); off > 0.03 {
			t.Errorf("the prompt's pose is off by %.3f:\n%s", off, q.Prompt)
		}
		piece.Pose = truth.New.Pose
		room.Objects = append(room.Objects, piece)
		report := measure.Check(source.Graph, room)
		c := q.Factors["contrast"]
		cuts := slices.ContainsFunc(report.Faults, func(f measure.Fault) bool { return f.Kind == measure.Collision })
		return questions.Word(!cuts && len(report.Room.Problems) <= len(before) && (c == collision || c == blockedAccess || !oddOnPaper(rect, room.Room)))
	})
	if len(faults) != 5 {
		t.Errorf("the faults are %v, want all four kinds and none", faults)
	}
}

func TestEveryDefaultS3PromptIsAskedOnceWithEachAnswer(t *testing.T) {
	s := qt.Make(t, Tasks(), "s3", questions.Options{PerCell: 4, With: []string{"visual=top-down"}})
	answers, pictures := map[string][]string{}, map[string]bool{}
	for _, q := range s.Questions {
		answers[q.Prompt], pictures[q.Prompt+q.Images[0]] = append(answers[q.Prompt], q.Answer), true
		if !q.NeedsPicture {
			t.Errorf("a question of %v does not need its picture", q.Factors)
		}
	}
	for prompt, list := range answers {
		if len(list) != 2 || list[0] == list[1] || len(pictures) != len(s.Questions) {
			t.Errorf("the answers are %v, with %d pictures in all:\n%s", list, len(pictures), prompt)
		}
	}
}

func TestEveryMarkIsInThePictureAndClearOfTheOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]float64{{3.4, 3.4}, {3.4, 5.2}, {5.2, 3.4}, {5.2, 5.2}, {2, 2.5}, {8, 6}} {
		room := &scene.Room{Width: size[0], Depth: size[1], Height: 2.6}
		g := newGrid(room, r2.Point{X: 0.3, Y: size[1]/2 - 0.2}, random)
		for _, visual := range []string{sketch, topDown, perspective, eyeLevel} {
			v := newStage(room, 30*degree).camera(visual)
			label := raster.Label{Text: "88", Size: markSize(v, g), Bold: true}
			var plates []image.Rectangle
			for _, m := range g.all() {
				plate := label.Bounds(pixel(v, m.at))
				if !plate.In(image.Rect(0, 0, v.Width, v.Height)) || slices.ContainsFunc(plates, plate.Overlaps) {
					t.Fatalf("in a room of %v, %s has no place for the mark at %v", size, visual, m.at)
				}
				plates = append(plates, plate)
			}
		}
	}
}

func TestATurnedRoomKeepsItsDoorsInTheirHoles(t *testing.T) {
	r, err := setpiece.ComposeGraph(t.Context(), inventBedroom(rand.New(rand.NewPCG(1, 1))), setpiece.Options{Assets: &setpiece.AssetConfig{Sources: []string{"builtin"}}})
	if err != nil {
		t.Fatal(err)
	}
	for range 4 {
		turnQuarter(r)
		for _, o := range r.Scene.Room.Openings {
			if off := r.Scene.Room.Hole(o).Center().Sub(r.Scene.Object(o.ID).Bounds().Center()).Norm(); off > 0.1 {
				t.Errorf("%s is %.2f m from its hole in the %s wall", o.ID, off, o.Wall)
			}
		}
	}
}

func TestBearingsStartAtYAndTurnClockwise(t *testing.T) {
	for yaw, want := range map[float64]int{0: 180, 90: 90, 180: 0, -90: 270, 30: 150} {
		if got := bearing(plan.Front(yaw * degree)); got != want {
			t.Errorf("yaw %v has bearing %d, want %d", yaw, got, want)
		}
	}
}

func TestTheDefaultsAreThePapersCounts(t *testing.T) {
	want := map[string]int{"s1": 1500, "s2": 1500, "s2-tool": 1500, "s3": 400}
	for _, task := range Tasks() {
		n := task.PerCell
		for _, f := range task.Factors {
			if f.Default == nil {
				f.Default = f.Levels
			}
			n *= len(f.Default)
		}
		if n != want[task.Name] {
			t.Errorf("%s has %d questions, want %d", task.Name, n, want[task.Name])
		}
	}
}

func TestASeedRepeats(t *testing.T) {
	qt.Repeats(t, Tasks(), "s1 s2 s3", questions.Options{PerCell: 2, With: []string{"visual=perspective", "coordinates=marks", "shown=all-in"}})
}
