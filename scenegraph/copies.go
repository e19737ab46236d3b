package scenegraph

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Copies returns how many of o one arrangement holds: Count, or one if that is zero.
func (o Object) Copies() int { return max(1, o.Count) }

// CopyIDs returns the ids that the copies of o have in a scene made from g: o.ID for a lone
// object, and "id#1", "id#2"… otherwise. A duplicated arrangement numbers on from the first.
func (g *Graph) CopyIDs(o Object) []string {
	n := o.Copies()
	if g.Duplicate != "" {
		n *= 2
	}
	if n == 1 {
		return []string{o.ID}
	}
	ids := make([]string, n)
	for i := range ids {
		ids[i] = o.ID + "#" + strconv.Itoa(i+1)
	}
	return ids
}

// SplitCopy splits a reference such as "lamp#2" into its object's id and the copy's number,
// which is zero for a reference to every copy.
func SplitCopy(ref string) (id string, number int) {
	id, digits, found := strings.Cut(ref, "#")
	if n, err := strconv.Atoi(digits); found && err == nil && n > 0 && digits == strconv.Itoa(n) {
		return id, n
	}
	return ref, 0
}

// Object returns the object that ref, an id or a copy's id, refers to, or nil.
func (g *Graph) Object(ref string) *Object {
	id, _ := SplitCopy(ref)
	if i := slices.IndexFunc(g.Objects, func(o Object) bool { return o.ID == id }); i >= 0 {
		return &g.Objects[i]
	}
	return nil
}

// Clone returns a copy of g that shares nothing with it.
func (g *Graph) Clone() *Graph {
	c := *g
	c.Objects, c.Relations, c.Room = slices.Clone(g.Objects), slices.Clone(g.Relations), cloned(g.Room)
	c.Groups, c.Site = slices.Clone(g.Groups), g.Site.clone()
	for i, group := range c.Groups {
		c.Groups[i].Walls, c.Groups[i].Gap, c.Groups[i].Aisle = slices.Clone(group.Walls), cloned(group.Gap), cloned(group.Aisle)
	}
	if c.Room != nil {
		c.Room.Style, c.Room.Without = slices.Clone(c.Room.Style), slices.Clone(c.Room.Without)
	}
	for i := range c.Objects {
		c.Objects[i].Pose, c.Objects[i].At = cloned(c.Objects[i].Pose), cloned(c.Objects[i].At)
		if c.Objects[i].CenterOfMass = cloned(c.Objects[i].CenterOfMass); c.Objects[i].Open != nil {
			c.Objects[i].Open = new(maps.Clone(*c.Objects[i].Open))
		}
		c.Objects[i].Lit = cloned(c.Objects[i].Lit)
	}
	c.Light.Azimuth, c.Cameras = cloned(g.Light.Azimuth), slices.Clone(g.Cameras)
	for i, camera := range c.Cameras {
		c.Cameras[i].Position, c.Cameras[i].Target = cloned(camera.Position), cloned(camera.Target)
	}
	for i := range c.Relations {
		c.Relations[i].Distance = cloned(c.Relations[i].Distance)
	}
	return &c
}

func cloned[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
