package gltfio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

const textureTransform = "KHR_texture_transform"

var wraps = []gltf.WrappingMode{geom.Repeat: gltf.WrapRepeat, geom.Clamp: gltf.WrapClampToEdge, geom.Mirror: gltf.WrapMirroredRepeat}

// A slot is a material's use of a texture, in the form that the core and every extension share.
type slot struct {
	Index      *int            `json:"index"`
	TexCoord   int             `json:"texCoord,omitempty"`
	Scale      *float64        `json:"scale,omitempty"`    // of a normal map
	Strength   *float64        `json:"strength,omitempty"` // of an occlusion map
	Extensions gltf.Extensions `json:"extensions,omitempty"`
}

// A uvTransform is the KHR_texture_transform extension.
type uvTransform struct {
	Offset   [2]float64 `json:"offset"`
	Rotation float64    `json:"rotation,omitempty"`
	Scale    [2]float64 `json:"scale"`
	TexCoord *int       `json:"texCoord,omitempty"`
}

// A mapReader reads the maps of one material. Once it fails, it keeps the error and reads nothing.
type mapReader struct {
	file *File
	sets []int // of texture coordinates
	err  error
}

// read returns the map for anything that has the JSON of a slot, or nil if it gives none.
func (r *mapReader) read(use any) *geom.Texture {
	var s slot
	if text, err := json.Marshal(use); r.err != nil || err != nil || json.Unmarshal(text, &s) != nil || s.Index == nil {
		return nil
	}
	strength := *cmp.Or(s.Scale, s.Strength, new(1.0))
	if strength == 0 {
		return nil
	}
	var t *geom.Texture
	if t, r.err = r.file.texture(*s.Index); t == nil {
		return nil
	}
	if strength != 1 {
		t.Strength = strength
	}
	var coordinates int
	t.Transform, coordinates = s.placing()
	if !slices.Contains(r.sets, coordinates) {
		if len(r.sets) == 2 {
			r.file.Warnings = append(r.file.Warnings, fmt.Sprintf("%s: texture %d is left out: a material may use two UV maps; move it to one of the others", r.file.name, *s.Index))
			return nil
		}
		r.sets = append(r.sets, coordinates)
	}
	t.SecondUVs = coordinates != r.sets[0]
	return t
}

// placing returns a slot's transform, and its set of texture coordinates.
func (s slot) placing() (t geom.UVTransform, coordinates int) {
	none := uvTransform{Scale: [2]float64{1, 1}}
	given := none
	if !extension(s.Extensions, textureTransform, &given) {
		return t, s.TexCoord
	}
	coordinates, given.TexCoord = *cmp.Or(given.TexCoord, &s.TexCoord), nil
	if given == (uvTransform{}) { // it shows one point, and must not pass for no transform
		given.Scale[0] = math.SmallestNonzeroFloat32
	}
	if given != none {
		t = geom.UVTransform{Scale: given.Scale, Rotation: given.Rotation, Offset: given.Offset}
	}
	return t, coordinates
}

// texture returns a new Texture with the picture and the sampler of one in the file, or nil.
func (f *File) texture(index int) (*geom.Texture, error) {
	source, err := at(f.doc.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	picture, err := f.picture(source, index)
	if picture == nil {
		return nil, err
	}
	t := *picture
	if sampler, err := at(f.doc.Samplers, *cmp.Or(source.Sampler, new(-1)), "sampler"); err == nil {
		t.Nearest = sampler.MagFilter == gltf.MagNearest
		for i, wrap := range []gltf.WrappingMode{sampler.WrapS, sampler.WrapT} {
			t.Wrap[i] = geom.Wrap(max(slices.Index(wraps, wrap), 0))
		}
	}
	return &t, nil
}

// picture returns a texture's picture. One that is missing or damaged gives nil and a warning,
// since the model is still worth having.
func (f *File) picture(t *gltf.Texture, index int) (*geom.Texture, error) {
	var webp struct{ Source *int }
	extension(t.Extensions, "EXT_texture_webp", &webp)
	source := cmp.Or(t.Source, webp.Source)
	if source == nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: texture %d is left out: it has no PNG, JPEG or WebP picture; export it with one", f.name, index))
		return nil, nil
	}
	picture, ok := f.images[*source]
	if !ok {
		var err error
		picture, err = f.image(*source)
		if errors.Is(err, texture.ErrTooLarge) || errors.Is(err, modelio.ErrTooLarge) {
			return nil, fmt.Errorf("image %d: %w", *source, err)
		}
		if err != nil {
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s: image %d is left out: %v", f.name, *source, err))
		}
		f.images[*source] = picture
	}
	return picture, nil
}

func (f *File) image(index int) (*geom.Texture, error) {
	image, err := at(f.doc.Images, index, "image")
	if err != nil {
		return nil, err
	}
	var data []byte
	if image.BufferView != nil {
		data, _, err = f.view(*image.BufferView)
		data = bytes.Clone(data) // or the picture would keep the whole file in memory
	} else {
		data, err = f.resource(image.URI)
	}
	if err != nil {
		return nil, err
	}
	return texture.New(data)
}
