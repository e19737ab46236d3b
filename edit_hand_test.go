package setpiece

import (
	"math/rand/v2"
	"slices"
	"testing"

	"setpiece/operation"
	"setpiece/scenegraph"
)

const twoRooms = `{"site": {"bare": true, "spaces": [
	{"id": "study", "type": "study", "outline": [[0, 0], [4, 0], [4, 4], [0, 4]]},
	{"id": "bedroom", "type": "bedroom", "open": ["study"], "outline": [[4, 0], [8, 0], [8, 4], [4, 4]]}]},
"objects": [{"id": "desk", "name": "desk", "space": "study"}, {"id": "mug", "name": "mug", "count": 2, "space": "study"},
	{"id": "stool", "name": "stool", "count": 2, "space": "study"}, {"id": "wardrobe", "name": "wardrobe", "space": "bedroom"}],
"relations": [{"subject": "mug", "type": "on", "target": "desk"}, {"subject": "stool", "type": "near", "target": "desk"}]}`

func TestAThingIsCarriedIntoAnotherSpace(t *testing.T) {
	g, err := scenegraph.Decode([]byte(twoRooms))
	if err != nil {
		t.Fatal(err)
	}
	opts := Options{Dir: t.TempDir(), Assets: &AssetConfig{Sources: []string{"builtin"}}}
	if opts.Known, err = ComposeGraph(t.Context(), g, opts); err != nil {
		t.Fatal(err)
	}
	r, err := Apply(t.Context(), operation.List{operation.SetPose{Things: operation.IDs("desk"), Pose: scenegraph.Pose{Position: [3]float64{6, 2, 0}}}}, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"mug#1", "mug#2"} {
		if now := r.Scene.Object(renamed(r, id)); now.Parent != "desk" || now.Position.X < 5 || r.Graph.Object(now.ID).Space != "bedroom" {
			t.Errorf("%s is on %q at %v", id, now.Parent, now.Position)
		}
	}
	if len(r.Faults)+len(r.Scene.Unmet) > 0 || opts.Known.Current() || !r.Current() {
		t.Errorf("faults %v, unmet %v; the old is current: %v; the new: %v", r.Faults, r.Scene.Unmet, opts.Known.Current(), r.Current())
	}
	// What is known is out of date now, so the next edit must not start from it.
	if r, err = Edit(t.Context(), "remove the wardrobe", opts); err != nil || r.Scene.Object("desk").Position.X != 6 {
		t.Errorf("the move was lost: %v", err)
	}
}

func renamed(r *Result, id string) string {
	if now, ok := r.Renamed[id]; ok {
		return now
	}
	return id
}

func TestAFurnishedRoomStaysSoundUnderTheHand(t *testing.T) {
	opts := Options{Dir: t.TempDir(), Assets: &AssetConfig{Sources: []string{"builtin", "placeholder"}}, Seed: 1}
	r, err := Compose(t.Context(), "A minimalist bedroom", opts)
	if err != nil {
		t.Fatal(err)
	}
	apply := func(op operation.Operation) *Result {
		opts.Known = r
		after, err := Apply(t.Context(), operation.List{op}, opts)
		if err == nil && len(after.Faults)+len(after.Scene.Unmet) > 0 {
			t.Errorf("%+v: faults %v, unmet %v", op, after.Faults, after.Scene.Unmet)
		}
		return after
	}
	shuffled := apply(operation.Shuffle{})
	if shuffled == nil || len(shuffled.Changed) < 2 || len(shuffled.Scene.Objects) != len(r.Scene.Objects) {
		t.Fatalf("the shuffle gave %+v", shuffled)
	}
	for _, o := range r.Scene.Objects {
		if now := shuffled.Scene.Object(renamed(shuffled, o.ID)); now.Parent != renamed(shuffled, o.Parent) || o.Name == "door" && now.Pose != o.Pose {
			t.Errorf("%s was on %q at %v, and is on %q at %v", o.ID, o.Parent, o.Position, now.Parent, now.Position)
		}
	}
	r = shuffled
	const drops = 12
	random, landed := rand.New(rand.NewPCG(1, 2)), 0
	for range drops {
		o := r.Scene.Objects[random.IntN(len(r.Scene.Objects))]
		at := [3]float64{(random.Float64() - 0.5) * r.Scene.Room.Width, (random.Float64() - 0.5) * r.Scene.Room.Depth, o.Position.Z}
		if after := apply(operation.SetPose{Things: operation.IDs(o.ID), Pose: scenegraph.Pose{Position: at, Yaw: 360 * random.Float64()}, Near: true}); after != nil {
			if r, landed = after, landed+1; !slices.Contains(after.Changed, renamed(after, o.ID)) {
				t.Errorf("%s was dropped, and %v changed", o.ID, after.Changed)
			}
		}
	}
	if landed < drops*2/3 {
		t.Errorf("only %d of %d drops found room", landed, drops)
	}
}
