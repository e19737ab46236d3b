package assets

import (
	"cmp"
	"maps"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// requestsOf returns the request for each object of g, in order.
func requestsOf(g *scenegraph.Graph, opts Options) []Request {
	needs := map[string][]scenegraph.RelationType{}
	for _, relation := range g.Relations {
		if target := objectOf(relation.Target); !slices.Contains(needs[target], relation.Type) {
			needs[target] = append(needs[target], relation.Type)
		}
	}
	places := placesOf(g)
	requests := make([]Request, len(g.Objects))
	for i, o := range g.Objects {
		slices.Sort(needs[o.ID])
		requests[i] = Request{Object: inStance(g, o), Setting: settingOf(g, o), Needs: needs[o.ID], Place: places[o.ID], Avoid: opts.Avoid[o.ID], Seed: opts.Seed, Varied: opts.Varied}
	}
	return requests
}

// roomHeight, in metres, is more than any piece of furniture is long or high.
const roomHeight = 3.5

// indoorName returns what the name of something too large for a room must mean there, or "" if
// it means what it says: a train in a playroom is a toy.
func indoorName(req Request) string {
	o := req.Object
	noun := concept.Of(o.Name)
	switch {
	case req.Setting == "" || req.Setting == SettingOutdoors || noun == nil || noun.Extent() < roomHeight:
	case max(o.Extent, o.Width, o.Depth, o.Height) > 0 || o.Optional:
	case holdsVehicles(req.Setting):
	case noun.Has(concept.Canopied):
		return "potted tree"
	case concept.Of("toy "+noun.Name) != noun:
		return "toy " + noun.Name
	}
	return ""
}

func holdsVehicles(roomType string) bool {
	p, _ := place.Find(roomType)
	return p != nil && p.Vehicles
}

func objectOf(copyID string) string {
	id, _ := scenegraph.SplitCopy(copyID)
	return id
}

func settingOf(g *scenegraph.Graph, o scenegraph.Object) string {
	switch space := g.Space(o.Space); {
	case space != nil:
		return cmp.Or(space.Type, "room")
	case g.OnLand():
		return SettingOutdoors
	case g.Room != nil && g.Room.Type != "":
		return g.Room.Type
	case g.Indoors():
		return "room"
	case slices.Contains([]scenegraph.Ground{scenegraph.GroundGrass, scenegraph.GroundSand, scenegraph.GroundWater, scenegraph.GroundSnow}, g.Ground):
		return SettingOutdoors
	}
	return ""
}

// placesOf returns what carries each object, by its id.
func placesOf(g *scenegraph.Graph) map[string]Place {
	places := map[string]Place{}
	for _, r := range g.Relations {
		if subject := objectOf(r.Subject); places[subject] == "" {
			if places[subject] = statedPlace(r); g.Feature(r.Target) != nil && places[subject] == PlaceSurface {
				places[subject] = PlaceFloor
			}
		}
	}
	// A thing beside another shares its surface, and otherwise stands on the floor.
	beside := map[string]Place{}
	for _, r := range g.Relations {
		subject := objectOf(r.Subject)
		switch {
		case places[subject] != "" || r.Type == scenegraph.Rotation || r.Type == scenegraph.Facing:
		case places[objectOf(r.Target)] == PlaceSurface:
			beside[subject] = PlaceSurface
		case beside[subject] == "":
			beside[subject] = PlaceFloor
		}
	}
	maps.Copy(places, beside)
	return places
}

func statedPlace(r scenegraph.Relation) Place {
	held := r.Type == scenegraph.MountedOn || r.Type == scenegraph.HangingFrom || r.Type == scenegraph.AttachedTo
	switch on := r.Type == scenegraph.On; {
	case r.Target == scenegraph.TargetCeiling:
		return PlaceCeiling
	case r.Target == scenegraph.TargetWall && (on || held), r.Type == scenegraph.MountedOn:
		return PlaceWall
	case r.Type == scenegraph.Above, r.Type == scenegraph.HangingFrom:
		return PlaceOverhead
	case r.Target == scenegraph.TargetGround:
		return PlaceFloor
	case r.Target != scenegraph.TargetRoom && (on || r.Type == scenegraph.In):
		return PlaceSurface
	}
	return ""
}
