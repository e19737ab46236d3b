package gltfio

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"
)

// ownBuffer is the length, in bytes, from which a buffer view is worth a file of its own.
const ownBuffer = 16 << 10

// Split moves the bulk of a GLB into files in a subfolder, each named for its content, so that
// scenes with some of the same meshes have some of the same files. Any glTF reader opens the GLB that
// is left. A file that [Join] could not put together again to the byte is returned as it is.
func Split(glb []byte, folder string) (rest []byte, files map[string][]byte) {
	d, bin, err := readBuffers(glb)
	if err != nil || len(d.Buffers) != 1 {
		return glb, nil
	}
	files, d.Buffers = map[string][]byte{}, nil
	start := 0
	for i, view := range d.BufferViews {
		end, last := len(bin), i+1 == len(d.BufferViews)
		if !last {
			end = d.BufferViews[i+1].ByteOffset
		}
		if end < start || end > len(bin) {
			return glb, nil
		}
		view.Buffer, view.ByteOffset = len(d.Buffers), view.ByteOffset-start
		if last || view.ByteLength >= ownBuffer || d.BufferViews[i+1].ByteLength >= ownBuffer {
			sum := sha256.Sum256(bin[start:end])
			name := fmt.Sprintf("%s/%x.bin", folder, sum[:12])
			files[name], d.Buffers = bin[start:end], append(d.Buffers, buffer{name, end - start})
			start = end
		}
	}
	rest = d.glb(nil)
	if whole, err := Join(rest, func(name string) ([]byte, error) { return files[name], nil }); err != nil || !bytes.Equal(whole, glb) {
		return glb, nil
	}
	return rest, files
}

// Join undoes [Split], given a way to read its files. It returns any other file as it is.
func Join(glb []byte, read func(name string) ([]byte, error)) ([]byte, error) {
	d, bin, err := readBuffers(glb)
	if err != nil || bin != nil || len(d.Buffers) == 0 {
		return glb, nil
	}
	starts := make([]int, len(d.Buffers))
	for i, b := range d.Buffers {
		data, err := read(b.URI)
		if err != nil {
			return nil, err
		}
		if len(data) != b.ByteLength {
			return nil, damaged("%s has been cut short or changed", b.URI)
		}
		starts[i], bin = len(bin), append(bin, data...)
	}
	for _, view := range d.BufferViews {
		if view.Buffer < 0 || view.Buffer >= len(starts) {
			return nil, damaged("a buffer view lies in no buffer")
		}
		view.Buffer, view.ByteOffset = 0, view.ByteOffset+starts[view.Buffer]
	}
	d.Buffers = []buffer{{ByteLength: len(bin)}}
	return d.glb(bin), nil
}

// buffers is the JSON of a glTF file, of which only the buffers and their views may change.
type buffers struct {
	Buffers     []buffer
	BufferViews []*gltf.BufferView
	text        []byte
}

type buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

func readBuffers(glb []byte) (d buffers, bin []byte, err error) {
	c, err := readContainer(bytes.NewReader(glb), int64(len(glb)))
	if err != nil {
		return d, nil, err
	}
	d.text = bytes.TrimRight(c.text, " ")
	if err := json.Unmarshal(d.text, &d); err != nil || slices.Contains(d.BufferViews, nil) {
		return d, nil, errors.Join(err, damaged("its buffers are not readable"))
	}
	bin, err = c.buffer()
	return d, bin, err
}

// glb returns the file with d's buffers and views in the place of those that it was read with.
func (d buffers) glb(bin []byte) []byte {
	var text []byte
	changed, done := map[any]any{"buffers": d.Buffers, "bufferViews": d.BufferViews}, 0
	members := json.NewDecoder(bytes.NewReader(d.text))
	for _, _ = members.Token(); members.More(); { // readBuffers has found the text to be valid
		var old json.RawMessage
		key, _ := members.Token()
		_ = members.Decode(&old)
		if value, ok := changed[key]; ok {
			end := int(members.InputOffset())
			now, _ := json.Marshal(value)
			text, done = append(append(text, d.text[done:end-len(old)]...), now...), end
		}
	}
	text = append(text, d.text[done:]...)
	text = append(text, "   "[:-len(text)&3]...)

	chunk := func(kind string, data []byte) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	}
	body := chunk("JSON", text)
	if bin != nil {
		body = append(body, chunk("BIN\x00", bin)...)
	}
	return append(binary.LittleEndian.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(12+len(body))), body...)
}
