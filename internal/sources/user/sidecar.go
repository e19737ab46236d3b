package user

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/loosejson"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
)

// sidecarSuffix follows the whole name of a model file: van.glb.json.
const sidecarSuffix = ".json"

const sidecarVersion = 1

// maxExtent, in metres, is more than any one model is long.
const maxExtent = 1e4

// maxStray is the most bytes of a file that are read on the chance that it is a misnamed sidecar.
const maxStray = 4 << 10

// A Sidecar names or corrects the model file that it lies beside. Every field is optional.
type Sidecar struct {
	Version int `json:"version,omitempty"`
	// Name is the noun. Commas divide several.
	Name string   `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty"`
	// Up and Front are axes of the file's own frame, such as "+y" or "-z".
	Up    string `json:"up,omitempty"`
	Front string `json:"front,omitempty"`
	// Extent is the longest side, in metres.
	Extent float64 `json:"extent,omitempty"`
	// KeepScale says that the file is in metres, however odd its size.
	KeepScale bool `json:"keep_scale,omitempty"`
	assets.Credit
}

// ReadSidecar returns the sidecar of the model file at path, or an empty one if it has none.
func ReadSidecar(path string) (Sidecar, error) {
	var s Sidecar
	name := path + sidecarSuffix
	switch info, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return s, nil
	case err == nil && (!info.Mode().IsRegular() || !liesBeside(name, path)):
		return s, fault.Inputf("%s: it is no file in the model's folder; put the sidecar itself there, and not a link", name)
	}
	text, err := textfile.Read(name)
	if err != nil {
		return s, err
	}
	return parseSidecar(name, text, meshfile.IsZUp(modelio.Lone(path)))
}

// sidecarOf is ReadSidecar for a file of a tree. One in a zip may also have the zip's.
func sidecarOf(file *modelio.File) (Sidecar, error) {
	var found *modelio.File
	for at := file; found == nil; at = at.Parent {
		if at.Parent != nil && !at.IsDir() {
			found = at.Parent.Child(at.Name + sidecarSuffix)
		}
		if !at.IsPacked() {
			break
		}
	}
	switch {
	case found == nil:
		return Sidecar{}, nil
	case !file.IsPacked():
		found.Size() // so that the tree follows it
		return ReadSidecar(file.Path)
	}
	return readSidecar(found, file)
}

// misnamedSidecar returns van.json or van.glb.json.txt, if that reads as a sidecar and van.glb has none.
func misnamedSidecar(file *modelio.File) *modelio.File {
	if file.Parent.Child(file.Name+sidecarSuffix) != nil {
		return nil
	}
	for _, name := range []string{stem(file.Name) + sidecarSuffix, file.Name + sidecarSuffix + ".txt"} {
		if found := file.Parent.Child(name); found != nil && found.Size() <= maxStray {
			if _, err := readSidecar(found, file); err == nil {
				return found
			}
		}
	}
	return nil
}

// readSidecar reads found as the sidecar of file.
func readSidecar(found, file *modelio.File) (Sidecar, error) {
	data, err := found.Read()
	if err != nil {
		return Sidecar{}, inputError(found.Path, err)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return Sidecar{}, inputError(found.Path, err)
	}
	return parseSidecar(found.Path, text, meshfile.IsZUp(file))
}

func inputError(place string, err error) error { return fault.Inputf("%s: %w", place, err) }

// isStored reports whether the sidecar is one that [Source.Add] wrote, beside a finished model.
func (s Sidecar) isStored() bool {
	return s.Version > 0 && s.Title != "" && s.Up == "" && s.Front == ""
}

func parseSidecar(name, text string, zUp bool) (s Sidecar, err error) {
	value, err := loosejson.Parse(text)
	if err != nil {
		return s, inputError(name, err)
	}
	problems := loosejson.Bind(value, &s)
	if s.Version > sidecarVersion {
		return s, fault.Inputf("%s: version %d is newer than this program reads; update Setpiece", name, s.Version)
	}
	if len(problems) > 0 {
		return s, fault.Inputf("%s: %w", name, problems[0])
	}
	if err := s.check(zUp); err != nil {
		return s, inputError(name, err)
	}
	return s, nil
}

// liesBeside reports whether the file at name is in the folder of a model once links are followed.
// Where the model is itself a link, the folder of its target counts too.
func liesBeside(name, model string) bool {
	resolved := func(path string) string {
		target, _ := filepath.EvalSymlinks(path) // what is not there lies nowhere
		return target
	}
	dir, _ := filepath.Split(model)
	at := filepath.Dir(resolved(name))
	return at == resolved(dir+".") || at == filepath.Dir(resolved(model))
}

func (s Sidecar) check(zUp bool) error {
	if sane := s.Extent >= 0 && s.Extent <= maxExtent; !sane {
		return fmt.Errorf("extent: %v is no length; give the longest side in metres", s.Extent)
	}
	if s.Extent > 0 && s.KeepScale {
		return errors.New("an extent changes the scale, so it cannot be kept; give only one of the two")
	}
	_, _, err := s.axes(zUp)
	return err
}

// axes returns the model's up and front, in the frame that the file is read into.
func (s Sidecar) axes(zUp bool) (up, front r3.Vector, err error) {
	up, front = r3.Vector{Z: 1}, r3.Vector{Y: -1}
	if s.Up != "" {
		if up, err = parseAxis(s.Up, zUp); err != nil {
			return up, front, fmt.Errorf("up: %w", err)
		}
		front = geom.Align(r3.Vector{Z: 1}, up).Apply(front)
		if up.Z < 0 { // any half turn stands it up, so take the one that keeps its front
			front = r3.Vector{Y: -1}
		}
		front = r3.Vector{X: math.Round(front.X), Y: math.Round(front.Y), Z: math.Round(front.Z)}
	}
	if s.Front != "" {
		if front, err = parseAxis(s.Front, zUp); err != nil {
			return up, front, fmt.Errorf("front: %w", err)
		}
	}
	if up.Dot(front) != 0 {
		return up, front, fmt.Errorf("front: %q lies along the axis that points up; change front, or set up too", s.Front)
	}
	return up, front, nil
}

func parseAxis(text string, zUp bool) (r3.Vector, error) {
	axes := map[string]r3.Vector{"x": {X: 1}, "y": {Z: 1}, "z": {Y: -1}}
	if zUp {
		axes["y"], axes["z"] = r3.Vector{Y: 1}, r3.Vector{Z: 1}
	}
	letter, negative := strings.CutPrefix(strings.TrimPrefix(strings.ToLower(text), "+"), "-")
	axis, ok := axes[letter]
	if !ok {
		return axis, fmt.Errorf("%q is no axis; use +x, -x, +y, -y, +z or -z", text)
	}
	if negative {
		axis = axis.Mul(-1)
	}
	return axis, nil
}

// Orient returns a mesh, read with Z up or not, standing upright and facing −Y. The sidecar must have passed its check.
func (s Sidecar) Orient(mesh *geom.Mesh, zUp bool) *geom.Mesh {
	if s.Up != "" || s.Front != "" {
		up, front, _ := s.axes(zUp)
		mesh = meshops.Orient(mesh, up, front)
	}
	return meshops.Stand(mesh, meshops.Even(1))
}

func (s Sidecar) names() (names []string) {
	for name := range strings.SplitSeq(s.Name, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}
