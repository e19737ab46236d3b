// Package ply reads the vertices and faces of a PLY file, in text or either byte order.
package ply

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/format/modelio"
)

// A File is the content of a PLY file.
type File struct {
	// Columns holds the vertex properties that were asked for and are there. Colours stored as
	// whole numbers are brought to the range 0 to 1.
	Columns map[string][]float32
	// Faces holds those of the faces likewise.
	Faces map[string][]float32
	// Corners holds the vertex indices of all faces, and Sizes how many belong to each.
	Corners, Sizes []uint32
	// CornerUVs holds two texture coordinates for each of Corners, if faces list them.
	CornerUVs []float32
	// Textures names the pictures that a face's texnumber counts.
	Textures []string
}

var errDamaged = errors.New("not a PLY file, or cut short; export it again")

type element struct {
	name       string
	count      int
	properties []property
}

type property struct {
	name        string
	value, size scalar // size is zero unless the property is a list
}

// A scalar is a type of number: 'i', 'u' or 'f', and its length in bytes.
type scalar struct {
	kind  byte
	bytes int
}

var scalars = map[string]scalar{
	"char": {'i', 1}, "int8": {'i', 1}, "uchar": {'u', 1}, "uint8": {'u', 1},
	"short": {'i', 2}, "int16": {'i', 2}, "ushort": {'u', 2}, "uint16": {'u', 2},
	"int": {'i', 4}, "int32": {'i', 4}, "uint": {'u', 4}, "uint32": {'u', 4},
	"float": {'f', 4}, "float32": {'f', 4}, "double": {'f', 8}, "float64": {'f', 8},
}

// Decode reads the faces of a file, and the named properties of its vertices and faces.
func Decode(data []byte, columns ...string) (*File, error) {
	r := &reader{data: data}
	elements, err := r.header()
	if err != nil {
		return nil, err
	}
	if r.countTriangles(elements) > modelio.MaxTriangles {
		return nil, modelio.ErrTooManyTriangles
	}
	f := &File{Columns: map[string][]float32{}, Faces: map[string][]float32{}, Textures: r.textures}
	for _, e := range elements {
		if err := f.read(r, e, columns); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (e element) holdsCorners(p property) bool {
	return e.name == "face" && p.size.bytes > 0 && strings.HasPrefix(p.name, "vertex_ind")
}

func (f *File) read(r *reader, e element, wanted []string) error {
	switch {
	case e.tooLarge():
		return modelio.ErrTooManyTriangles
	case len(e.properties) == 0:
		return nil
	case e.count > len(r.data)/len(e.properties): // every value takes a byte at least
		return errDamaged
	}
	columns, kept := make([][]float32, len(e.properties)), map[string]map[string][]float32{"vertex": f.Columns, "face": f.Faces}[e.name]
	for k, p := range e.properties {
		if kept != nil && p.size.bytes == 0 && slices.Contains(wanted, p.name) && kept[p.name] == nil {
			columns[k] = make([]float32, e.count)
			kept[p.name] = columns[k]
		}
	}
	for row := 0; row < e.count && !r.failed; row++ {
		for k, p := range e.properties {
			if p.size.bytes > 0 {
				if err := f.readList(r, e, p); err != nil {
					return err
				}
			} else if v := r.number(p.value); columns[k] != nil {
				columns[k][row] = float32(v)
			}
		}
		if f.CornerUVs != nil { // a face may list too few, or none
			f.CornerUVs = append(f.CornerUVs, make([]float32, max(2*len(f.Corners)-len(f.CornerUVs), 0))...)[:2*len(f.Corners)]
		}
	}
	if r.failed {
		return errDamaged
	}
	for k, p := range e.properties {
		for i, full := 0, p.full(); i < len(columns[k]) && full != 1; i++ {
			columns[k][i] /= full
		}
	}
	return nil
}

// full returns the value that stands for 1: that of full brightness, for a colour in whole numbers.
func (p property) full() float32 {
	switch name := strings.TrimPrefix(p.name, "diffuse_"); {
	case p.value.kind == 'f' || !slices.Contains([]string{"red", "green", "blue", "alpha", "r", "g", "b"}, name):
		return 1
	case p.value.bytes == 2:
		return math.MaxUint16
	}
	return math.MaxUint8
}

// readList reads one row's value of a property that is a list.
func (f *File) readList(r *reader, e element, p property) error {
	size := r.number(p.size)
	if sound := size >= 0 && size <= float64(len(r.data)); !sound {
		return errDamaged
	}
	corners, uvs := e.holdsCorners(p), e.name == "face" && p.name == "texcoord"
	if corners {
		if r.triangles += max(int(size)-2, 0); r.triangles > modelio.MaxTriangles {
			return modelio.ErrTooManyTriangles
		}
		f.Sizes = append(f.Sizes, uint32(size))
	}
	if uvs && f.CornerUVs == nil {
		f.CornerUVs = []float32{}
	}
	for range int(size) {
		if v := r.number(p.value); corners {
			f.Corners = append(f.Corners, uint32(int64(v)))
		} else if uvs {
			f.CornerUVs = append(f.CornerUVs, float32(v))
		}
	}
	return nil
}

type reader struct {
	data      []byte
	order     binary.ByteOrder // nil for text
	failed    bool
	triangles int      // read so far
	textures  []string // that the header names
}

func (r *reader) header() ([]element, error) {
	if !bytes.HasPrefix(r.data, []byte("ply")) {
		return nil, errDamaged
	}
	var elements []element
	for len(r.data) > 0 {
		var line []byte
		line, r.data, _ = bytes.Cut(r.data, []byte("\n"))
		words := strings.Fields(string(line))
		switch n := len(words); {
		case n == 1 && words[0] == "end_header":
			return elements, nil
		case n < 3:
		case words[0] == "comment" && strings.EqualFold(words[1], "TextureFile"):
			r.textures = append(r.textures, strings.Trim(strings.Join(words[2:], " "), `"`))
		case words[0] == "format":
			r.order = map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}[words[1]]
		case words[0] == "element":
			count, err := strconv.Atoi(words[2])
			if err != nil || count < 0 {
				return nil, errDamaged
			}
			elements = append(elements, element{name: words[1], count: count})
		case words[0] == "property" && len(elements) > 0:
			p := property{name: words[n-1], value: scalars[words[n-2]]}
			if words[1] == "list" {
				p.size = scalars[words[2]]
			}
			if p.value.bytes == 0 || words[1] == "list" && p.size.bytes == 0 {
				return nil, fmt.Errorf("property %.40q is of no type that PLY has; export the model again", p.name)
			}
			last := &elements[len(elements)-1]
			last.properties = append(last.properties, p)
		}
	}
	return nil, errDamaged
}

// number reads the next value. Past the end or at a bad word, it sets failed.
func (r *reader) number(s scalar) float64 {
	if r.order == nil {
		r.data = bytes.TrimLeft(r.data, " \t\r\n")
		end := 0
		for end < len(r.data) && r.data[end] > ' ' {
			end++
		}
		v, err := strconv.ParseFloat(string(r.data[:end]), 64)
		r.data, r.failed = r.data[end:], r.failed || err != nil
		return v
	}
	if len(r.data) < s.bytes {
		r.failed = true
		return 0
	}
	var bits uint64
	switch s.bytes {
	case 1:
		bits = uint64(r.data[0])
	case 2:
		bits = uint64(r.order.Uint16(r.data))
	case 4:
		bits = uint64(r.order.Uint32(r.data))
	default:
		bits = r.order.Uint64(r.data)
	}
	r.data = r.data[s.bytes:]
	switch spare := 64 - 8*s.bytes; {
	case s.kind == 'i':
		return float64(int64(bits) << spare >> spare)
	case s.kind == 'u':
		return float64(bits)
	case s.bytes == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}
