package body

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
)

// The files of MakeHuman's data that are read, besides its targets.
const (
	BaseFile    = "3dobjs/base.obj"
	rigFile     = "rigs/standard/rig.game_engine.json"
	weightsFile = "rigs/standard/weights.game_engine.json"
)

// MakeHuman makes bodies from that project's base mesh and morph targets. It is safe for concurrent use.
type MakeHuman struct {
	files    fs.FS
	points   []r3.Vector
	bindings []geom.Binding
	groups   map[string][][3]uint32
	joints   [figure.Bones]string // the group whose middle each is
	targets  sync.Map             // of func() ([]offset, error), by name
}

// An offset is how far a target moves one vertex.
type offset struct {
	vertex int
	by     r3.Vector
}

// ReadMakeHuman reads the base mesh and its rig. Targets are read when they are first needed.
func ReadMakeHuman(files fs.FS) (*MakeHuman, error) {
	m := &MakeHuman{files: files, groups: map[string][][3]uint32{}}
	var rig map[string]struct {
		Head struct {
			Cube string `json:"cube_name"`
		}
	}
	var skin struct{ Weights map[string][][2]float64 }
	base := make(chan error, 1)
	go func() { base <- m.readBase() }()
	if err := errors.Join(readJSON(files, rigFile, &rig), readJSON(files, weightsFile, &skin), <-base); err != nil {
		return nil, err
	}
	m.bindings = make([]geom.Binding, len(m.points))
	for bone := range figure.Bones {
		m.joints[bone] = rig[figure.Name(bone)].Head.Cube
		for _, w := range skin.Weights[figure.Name(bone)] {
			if v := int(w[0]); v >= 0 && v < len(m.bindings) {
				m.bindings[v] = m.bindings[v].Plus(bone, w[1])
			}
		}
	}
	for _, group := range append([]string{skinGroup, suitGroup, eyeGroup, teethGroup}, m.joints[:]...) {
		if len(m.groups[group]) == 0 {
			return nil, fmt.Errorf("%s has no group %q", BaseFile, group)
		}
	}
	return m, nil
}

const skinGroup, suitGroup, eyeGroup, teethGroup = "body", "helper-tights", "helper-l-eye", "helper-upper-teeth"

func readJSON(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (m *MakeHuman) readBase() error {
	text, err := fs.ReadFile(m.files, BaseFile)
	group := ""
	for line := range strings.Lines(string(text)) {
		switch kind, rest, _ := strings.Cut(line, " "); kind {
		case "v":
			p, bad := vector(rest)
			m.points, err = append(m.points, p), cmp.Or(err, bad)
		case "g":
			group = strings.TrimSpace(rest)
		case "f":
			corners := make([]uint32, 0, 4)
			for corner := range strings.FieldsSeq(rest) {
				number, _, _ := strings.Cut(corner, "/")
				v, _ := strconv.Atoi(number) // none is zero
				if v < 1 || v > len(m.points) {
					return fmt.Errorf("%s has no vertex %.20q", BaseFile, number)
				}
				corners = append(corners, uint32(v-1))
			}
			for k := 2; k < len(corners); k++ {
				m.groups[group] = append(m.groups[group], [3]uint32{corners[0], corners[k-1], corners[k]})
			}
		}
	}
	return err
}

// vector reads three numbers, which have Y up and the front on +Z.
func vector(text string) (r3.Vector, error) {
	var v [3]float64
	for k := range v {
		var word string
		var err error
		word, text, _ = strings.Cut(strings.TrimSpace(text), " ")
		if v[k], err = strconv.ParseFloat(word, 64); err != nil {
			return r3.Vector{}, err
		}
	}
	return r3.Vector{X: v[0], Y: -v[2], Z: v[1]}, nil
}

func (m *MakeHuman) target(name string) ([]offset, error) {
	read, _ := m.targets.LoadOrStore(name, sync.OnceValues(func() (offsets []offset, err error) {
		file, err := m.files.Open("targets/" + name + ".target.gz")
		if err != nil {
			return nil, err
		}
		defer file.Close()
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(unpacked)
		for line := range strings.Lines(string(text)) {
			number, rest, _ := strings.Cut(line, " ")
			if v, comment := strconv.Atoi(number); comment == nil && v >= 0 && v < len(m.points) {
				by, bad := vector(rest)
				offsets, err = append(offsets, offset{v, by}), cmp.Or(err, bad)
			}
		}
		return offsets, err
	}))
	offsets, err := read.(func() ([]offset, error))()
	if err != nil {
		return nil, fmt.Errorf("target %s: %w", name, err)
	}
	return offsets, nil
}

// A morph is how much of a target a body has.
type morph struct {
	target string
	share  float64
}

// morphs returns the targets of a build. MakeHuman's are for the ages of 1, 10, 25 and 90.
func (b Build) morphs() []morph {
	sex := map[bool]string{true: "female", false: "male"}[b.Female]
	baby, old := max(0, (10-b.Years)/18), max(0, min(1, (b.Years-35)/45))
	ages := []morph{{"baby", baby}, {"child", b.youth() - baby}, {"young", 1 - b.youth() - old}, {"old", old}}
	morphs := []morph{{"mouth/mouth-angles-up", 0.7}}
	for _, age := range ages {
		for k, ancestry := range []string{"african", "asian", "caucasian"} {
			morphs = append(morphs, morph{fmt.Sprintf("macrodetails/%s-%s-%s", ancestry, sex, age.target), age.share * b.Ancestry[k]})
		}
	}
	age := slices.MaxFunc(ages, func(a, b morph) int { return cmp.Compare(a.share, b.share) }).target
	end := func(x float64) string { return map[bool]string{true: "max", false: "min"}[x > 0] }
	return append(morphs,
		morph{fmt.Sprintf("macrodetails/universal-%s-%s-averagemuscle-%sweight", sex, age, end(b.Weight)), math.Abs(b.Weight)},
		morph{fmt.Sprintf("macrodetails/universal-%s-%s-%smuscle-averageweight", sex, age, end(b.Muscle)), math.Abs(b.Muscle)})
}

// Body returns a body of some build.
func (m *MakeHuman) Body(build Build) (*Body, error) {
	points := slices.Clone(m.points)
	for _, morph := range build.morphs() {
		if morph.share <= 0 {
			continue
		}
		offsets, err := m.target(morph.target)
		if err != nil {
			return nil, err
		}
		for _, o := range offsets {
			points[o.vertex] = points[o.vertex].Add(o.by.Mul(morph.share))
		}
	}
	bounds := func(group string) geom.Box {
		box := geom.EmptyBox()
		for _, t := range m.groups[group] {
			box = box.Add(points[t[0]]).Add(points[t[1]]).Add(points[t[2]])
		}
		return box
	}
	eye, teeth := bounds(eyeGroup), bounds(teethGroup)
	b := &Body{Skin: m.surface(points, skinGroup), Suit: m.surface(points, suitGroup), Eye: eye.Center(), EyeRadius: eye.Size().X / 2, Featured: true}
	b.Mouth = r3.Vector{Y: teeth.Min.Y, Z: teeth.Min.Z + 0.1*teeth.Size().Z}
	for bone, group := range m.joints {
		b.Joints[bone] = bounds(group).Center()
	}
	return b.stand(build.Height), nil
}

// surface returns one group of the mesh, with only its own points.
func (m *MakeHuman) surface(points []r3.Vector, group string) Surface {
	s, number := Surface{Triangles: slices.Clone(m.groups[group])}, make([]uint32, len(points))
	for i, t := range s.Triangles {
		for k, v := range t {
			if number[v] == 0 {
				s.Points = append(s.Points, Point{At: points[v], Binding: m.bindings[v].Normalize()})
				number[v] = uint32(len(s.Points))
			}
			s.Triangles[i][k] = number[v] - 1
		}
	}
	return s
}
