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
	// Corners holds the vertex indices of all faces, and Sizes how many belong to each.
	Corners, Sizes []uint32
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

// Decode reads the faces of a file, and the named properties of its vertices.
func Decode(data []byte, columns ...string) (*File, error) {
	r := &reader{data: data}
	elements, err := r.header()
	if err != nil {
		return nil, err
	}
	if r.countTriangles(elements) > modelio.MaxTriangles {
		return nil, modelio.ErrTooManyTriangles
	}
	f := &File{Columns: map[string][]float32{}}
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
	columns := make([][]float32, len(e.properties))
	for k, p := range e.properties {
		if e.name == "vertex" && p.size.bytes == 0 && slices.Contains(wanted, p.name) && f.Columns[p.name] == nil {
			columns[k] = make([]float32, e.count)
			f.Columns[p.name] = columns[k]
		}
	}
	triangles := 0
	for row := 0; row < e.count && !r.failed; row++ {
		for k, p := range e.properties {
			if p.size.bytes == 0 {
				if v := r.number(p.value); columns[k] != nil {
					columns[k][row] = float32(v)
				}
				continue
			}
			size := r.number(p.size)
			if sound := size >= 0 && size <= float64(len(r.data)); !sound {
				return errDamaged
			}
			isFace := e.holdsCorners(p)
			if isFace {
				if triangles += max(int(size)-2, 0); triangles > modelio.MaxTriangles {
					return modelio.ErrTooManyTriangles
				}
				f.Sizes = append(f.Sizes, uint32(size))
			}
			for range int(size) {
				if v := r.number(p.value); isFace {
					f.Corners = append(f.Corners, uint32(int64(v)))
				}
			}
		}
	}
	if r.failed {
		return errDamaged
	}
	for k, p := range e.properties {
		if p.value.kind != 'f' && slices.Contains([]string{"red", "green", "blue", "alpha"}, p.name) {
			full := float32(255)
			if p.value.bytes == 2 {
				full = 65535
			}
			for i := range columns[k] {
				columns[k][i] /= full
			}
		}
	}
	return nil
}

type reader struct {
	data   []byte
	order  binary.ByteOrder // nil for text
	failed bool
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
