// Package export writes a scene for other programs: MJCF for MuJoCo, URDF, SDF, USD, OBJ with MTL, and SceneEval's scene state.
//
// Each writer returns its files by their relative names. Names of files are numbered, so a user's
// text is never part of a path.
package export

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
)

// Files holds the contents of files by their slash-separated names.
type Files map[string][]byte

// The main file of each format.
const (
	MJCFFile = "scene.xml"
	URDFFile = "scene.urdf"
	SDFFile  = "scene.sdf"
	USDFile  = "scene.usda"
	OBJFile  = "scene.obj"

	SceneStateFile = "scene_0.json"
)

// A prototype is a mesh at one scale, which copies share.
type prototype struct {
	number int
	mesh   *geom.Mesh // with the scale baked in
	links  []link     // set by simulate
}

// linkName returns what tells one link of a prototype from all others, in the name of a file.
func (p *prototype) linkName(i int) string {
	if i == 0 {
		return strconv.Itoa(p.number)
	}
	return fmt.Sprintf("%dj%d", p.number, i)
}

// An instance is an object of the scene, or a wall.
type instance struct {
	scene.Object
	*prototype
	// The rest is set by simulate.
	inertials []inertial // of each link
	friction  float64
	// rolls is set for what is round enough to need friction against rolling.
	rolls bool
}

// gather returns the objects and walls of a scene, and the prototypes that they share.
func gather(s *scene.Scene) (instances []instance, prototypes []*prototype) {
	type key struct {
		mesh  *geom.Mesh
		scale r3.Vector
	}
	known := map[key]*prototype{}
	for _, o := range s.WithWalls() {
		k := key{o.Mesh, o.Scale}
		if known[k] == nil {
			known[k] = &prototype{number: len(prototypes), mesh: o.Mesh.Transformed(o.Scale, geom.Pose{})}
			prototypes = append(prototypes, known[k])
		}
		o.Fixed = o.Fixed || o.Action != "" // A person keeps their own balance, which a rigid doll in mid-stride would not.
		instances = append(instances, instance{Object: o, prototype: known[k]})
	}
	return instances, prototypes
}

// A namer makes names that a format allows, each only once.
// It counts how often each was asked for.
type namer map[string]int

// identifier returns text with all but ASCII letters and digits made underscores.
func (n namer) identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, text)
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	return n.unique(name)
}

func (n namer) unique(name string) string {
	once := name
	for n[once] > 0 {
		n[name]++
		once = fmt.Sprintf("%s_%d", name, n[name])
	}
	n[once] = 1
	return once
}

// join spells numbers at the precision of a mesh.
func join(separator string, numbers ...float64) string {
	var text []byte
	for i, x := range numbers {
		if i > 0 {
			text = append(text, separator...)
		}
		text = strconv.AppendFloat(text, x+0, 'g', -1, 32) // adding zero drops the sign of −0
	}
	return string(text)
}

func spaced(v r3.Vector) string { return join(" ", v.X, v.Y, v.Z) }
