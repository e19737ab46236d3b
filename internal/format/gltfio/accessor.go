package gltfio

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"setpiece/internal/format/modelio"
)

// maxValues bounds the numbers decoded from one file. Accessors may overlap or hold only zeros,
// so the file's size does not.
const maxValues = modelio.MaxBytes / 2

// numbers returns the values of an accessor, and how many make an element, which must be one of widths.
func (f *File) numbers(index int, widths ...int) (values []float32, width int, err error) {
	a, err := at(f.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, 0, err
	}
	if width = a.Type.Components(); !slices.Contains(widths, width) {
		return nil, 0, damaged("accessor %d is of the wrong type", index)
	}
	values, ok := f.floats[index]
	if !ok {
		if values, err = decodeAccessor(f, a, floatReader(a.ComponentType, a.Normalized)); err != nil {
			return nil, 0, err
		}
		f.floats[index] = values
	}
	return values, width, nil
}

// integers returns the values of an accessor of vertex indices.
func (f *File) integers(index int) ([]uint32, error) {
	a, err := at(f.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != gltf.AccessorScalar || a.ComponentType == gltf.ComponentFloat {
		return nil, damaged("accessor %d does not hold indices", index)
	}
	return decodeAccessor(f, a, integerReader(a.ComponentType))
}

func decodeAccessor[T any](f *File, a *gltf.Accessor, read func([]byte) T) (values []T, err error) {
	width := a.Type.Components()
	if a.Count < 0 || a.Count > modelio.MaxVertices {
		return nil, modelio.ErrTooManyTriangles
	}
	if f.values += a.Count * width; f.values > maxValues {
		return nil, modelio.ErrTooLarge
	}
	if a.BufferView == nil {
		values = make([]T, a.Count*width)
	} else if values, err = decodeView(f, *a.BufferView, a.ByteOffset, a.Count, width, a.ComponentType, read); err != nil {
		return nil, err
	}
	s := a.Sparse
	if s == nil {
		return values, nil
	}
	places, err := decodeView(f, s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, integerReader(s.Indices.ComponentType))
	if err != nil {
		return nil, err
	}
	changes, err := decodeView(f, s.Values.BufferView, s.Values.ByteOffset, s.Count, width, a.ComponentType, read)
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if int(place) >= a.Count {
			return nil, damaged("a sparse index is out of range")
		}
		copy(values[int(place)*width:], changes[i*width:][:width])
	}
	return values, nil
}

func decodeView[T any](f *File, view, offset, count, width int, component gltf.ComponentType, read func([]byte) T) ([]T, error) {
	data, stride, err := f.view(view)
	if err != nil || count == 0 {
		return nil, err
	}
	size := component.ByteSize()
	if stride == 0 {
		stride = size * width
	}
	if offset < 0 || offset > len(data) || count < 0 || count > len(data) || stride < size*width || stride > 252 ||
		offset+(count-1)*stride+size*width > len(data) {
		return nil, damaged("an accessor runs past buffer view %d", view)
	}
	values := make([]T, 0, count*width)
	for i := range count {
		element := data[offset+i*stride:]
		for k := range width {
			values = append(values, read(element[k*size:]))
		}
	}
	return values, nil
}

func integerReader(component gltf.ComponentType) func([]byte) uint32 {
	switch component.ByteSize() {
	case 1:
		return func(b []byte) uint32 { return uint32(b[0]) }
	case 2:
		return func(b []byte) uint32 { return uint32(binary.LittleEndian.Uint16(b)) }
	}
	return binary.LittleEndian.Uint32
}

func floatReader(component gltf.ComponentType, normalized bool) func([]byte) float32 {
	bits := integerReader(component)
	if component == gltf.ComponentFloat {
		return func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	}
	spare := 64 - 8*component.ByteSize()
	value := func(b []byte) float32 { return float32(bits(b)) }
	full := float32(uint64(math.MaxUint64) >> spare)
	if component == gltf.ComponentByte || component == gltf.ComponentShort {
		value = func(b []byte) float32 { return float32(int64(bits(b)) << spare >> spare) }
		full = float32(int64(math.MaxInt64) >> spare)
	}
	if !normalized {
		return value
	}
	return func(b []byte) float32 { return max(value(b)/full, -1) }
}
