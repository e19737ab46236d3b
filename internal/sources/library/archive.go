package library

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/golang/geo/r3"
	"github.com/magiconair/properties"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
)

const (
	catalogFile = "PluginFurnitureCatalog.properties"
	// maxUnpacked is the most bytes that an archive may hold.
	maxUnpacked = 4 << 30
	// maxCatalog is the most bytes of a catalogue, whose every line is kept in memory.
	maxCatalog = 16 << 20
	homepage   = "https://www.sweethome3d.com"
)

// A piece is one model as an archive's catalogue describes it.
type piece struct {
	ID       string
	Tags     []string
	Model    string
	Size     r3.Vector // in metres, along our axes
	Rotation []float64 // row-major, in the archive's Y-up frame; empty for none
	Credit   assets.Credit
}

func checkSize(archive *zip.Reader) error {
	var total uint64
	for _, f := range archive.File {
		if total += min(f.UncompressedSize64, maxUnpacked+1); total > maxUnpacked {
			return errors.New("it unpacks past the limit of 4 GiB; split the library")
		}
	}
	return nil
}

// inArchive calls read with the content of the .sh3f file at name.
func inArchive[T any](name string, read func(fs.FS) (T, error)) (result T, err error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return result, fmt.Errorf("not a Sweet Home 3D library (%w); download it again", err)
	}
	defer archive.Close()
	if err := checkSize(&archive.Reader); err != nil {
		return result, err
	}
	return read(archive)
}

func readCatalog(name string) ([]piece, error) {
	return inArchive(name, func(archive fs.FS) ([]piece, error) {
		return catalogIn(archive, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	})
}

func catalogIn(archive fs.FS, archiveName string) ([]piece, error) {
	if info, err := fs.Stat(archive, catalogFile); err == nil && info.Size() > maxCatalog {
		return nil, errors.New("its catalogue is past the limit of 16 MiB; split the library")
	}
	data, err := modelio.In(archive).Read(catalogFile)
	if err != nil {
		return nil, fmt.Errorf("not a Sweet Home 3D library: %w", err)
	}
	loader := properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}
	catalog, err := loader.LoadBytes(data)
	if err != nil {
		return nil, fmt.Errorf("its catalogue is damaged (%w); download the library again", err)
	}
	return parseCatalog(archiveName, catalog.Map()), nil
}

// parseCatalog leaves out the pieces that have no OBJ model or no size.
func parseCatalog(archiveName string, values map[string]string) []piece {
	var numbers []int
	for key := range values {
		if suffix, ok := strings.CutPrefix(key, "model#"); ok {
			if n, err := strconv.Atoi(suffix); err == nil {
				numbers = append(numbers, n)
			}
		}
	}
	slices.Sort(numbers)
	var pieces []piece
	for _, n := range slices.Compact(numbers) {
		get := func(field string) string { return strings.TrimSpace(values[field+"#"+strconv.Itoa(n)]) }
		size := floats(get("width") + " " + get("depth") + " " + get("height"))
		ext := strings.ToLower(path.Ext(get("model")))
		if len(size) != 3 || slices.Min(size) <= 0 || ext != ".obj" && ext != ".zip" {
			continue
		}
		p := piece{
			ID:    cmp.Or(get("id"), archiveName+"#"+strconv.Itoa(n)),
			Model: strings.TrimPrefix(get("model"), "/"),
			Size:  r3.Vector{X: size[0], Y: size[1], Z: size[2]}.Mul(0.01),
			Credit: assets.Credit{
				Title: get("name"), Author: cmp.Or(get("creator"), values["provider"]),
				License: cmp.Or(get("license"), values["license"]), URL: homepage,
			},
		}
		for tag := range strings.SplitSeq(get("tags")+","+get("category"), ",") {
			if tag = strings.ToLower(strings.TrimSpace(tag)); tag != "" {
				p.Tags = append(p.Tags, tag)
			}
		}
		if rotation := floats(get("modelRotation")); len(rotation) == 9 {
			p.Rotation = rotation
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// floats gives nil unless every word of text is a number of a sane size.
func floats(text string) []float64 {
	var values []float64
	for word := range strings.FieldsSeq(text) {
		v, err := strconv.ParseFloat(word, 64)
		if sane := math.Abs(v) < 1e7; err != nil || !sane {
			return nil
		}
		values = append(values, v)
	}
	return values
}

// read returns the piece turned and stretched as its catalogue says.
func (p *piece) read(archive fs.FS) (*geom.Mesh, error) {
	folder, data, err := findOBJ(archive, p.Model)
	if err != nil {
		return nil, err
	}
	// Published libraries name textures that they lack, which the user cannot mend: no warnings.
	mesh, _, err := meshfile.DecodeOBJ(data, meshfile.OBJOptions{Folder: folder, SweetHome: true})
	if err != nil {
		return nil, err
	}
	if m := p.Rotation; len(m) == 9 {
		row := func(i int) r3.Vector { return r3.Vector{X: m[3*i], Y: -m[3*i+2], Z: m[3*i+1]} }
		mesh = meshops.Map(mesh, [3]r3.Vector{row(0), row(2).Mul(-1), row(1)})
	}
	return meshops.Fit(mesh, p.Size), nil
}

// findOBJ returns an OBJ file and its folder. The name may also be that of a zip file with one inside.
func findOBJ(archive fs.FS, name string) (*modelio.Folder, []byte, error) {
	dir, err := fs.Sub(archive, path.Dir(name))
	if err != nil {
		return nil, nil, err
	}
	folder := modelio.In(dir)
	data, err := folder.Read(path.Base(name))
	if err != nil || !strings.EqualFold(path.Ext(name), ".zip") {
		return folder, data, err
	}
	inner, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	if err := checkSize(inner); err != nil {
		return nil, nil, err
	}
	for _, f := range inner.File {
		if strings.EqualFold(path.Ext(f.Name), ".obj") {
			return findOBJ(inner, f.Name)
		}
	}
	return nil, nil, fmt.Errorf("%q holds no OBJ file; choose another model", name)
}
