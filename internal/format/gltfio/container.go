package gltfio

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"setpiece/internal/format/modelio"
)

// A container is a .gltf or .glb file. Its JSON is read at once, and its bulk only when it is
// needed, so that a file can be listed or refused whatever its size.
type container struct {
	content *io.SectionReader
	// text is the JSON. In place of each long data URI it has a short one that says where that lies.
	text []byte
	bin  *io.SectionReader // a GLB's own buffer, or nil
}

const (
	// longURI is the length, in bytes, from which a data URI stays in the file.
	longURI = 16 << 10
	// shortURI stands for such a URI, by the offset and the length of its JSON string.
	shortURI = "data:at/%d/%d"
)

func readContainer(r io.ReaderAt, size int64) (*container, error) {
	c := &container{content: io.NewSectionReader(r, 0, size)}
	var header [12]byte
	n, _ := c.content.ReadAt(header[:], 0) // a short file is no GLB, and readText reports a failure
	if string(header[:4]) != "glTF" {
		return c, c.readText(0, size)
	}
	if n < len(header) || binary.LittleEndian.Uint32(header[4:]) != 2 {
		return nil, damaged("the GLB header is cut short or of another version")
	}
	var chunk [8]byte // its length and its kind
	for at := int64(len(header) + len(chunk)); at <= size && c.bin == nil; at += int64(len(chunk)) {
		_, err := c.content.ReadAt(chunk[:], at-int64(len(chunk)))
		length := int64(binary.LittleEndian.Uint32(chunk[:]))
		switch kind := string(chunk[4:]); {
		case err != nil || length > size-at:
			return nil, damaged("the file is cut short")
		case length == 0: // padding, or a download that ends in zeros
			return c, nil
		case kind == "BIN\x00":
			c.bin = io.NewSectionReader(c.content, at, length)
		case kind == "JSON" && c.text == nil:
			if err := c.readText(at, length); err != nil {
				return nil, err
			}
		}
		at += length
	}
	return c, nil
}

// readText reads the JSON at an offset, from one quote to the next.
func (c *container) readText(at, length int64) error {
	r := bufio.NewReaderSize(io.NewSectionReader(c.content, at, length), longURI)
	for opened := false; ; {
		start := at
		piece, err := r.ReadSlice('"')
		at += int64(len(piece))
		if opened && errors.Is(err, bufio.ErrBufferFull) && bytes.HasPrefix(piece, []byte("data:")) {
			for errors.Is(err, bufio.ErrBufferFull) {
				piece, err = r.ReadSlice('"')
				at += int64(len(piece))
			}
			piece = fmt.Appendf(nil, shortURI+`"`, start-1, at-start+1)
		}
		if len(piece) == longURI && bytes.IndexByte(piece, 0) >= 0 { // rather than hold all of another kind of file
			return damaged("it is not text")
		}
		c.text, opened = append(c.text, piece...), err == nil
		if errors.Is(err, io.EOF) {
			c.text = bytes.TrimRight(bytes.TrimPrefix(c.text, []byte("\ufeff")), "\x00") // some pad a chunk with zeros
			return nil
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// data returns the content of a data URI in the text.
func (c *container) data(uri string) ([]byte, error) {
	text := []byte(uri)
	var at, length int64
	if _, err := fmt.Sscanf(uri, shortURI, &at, &length); err == nil && at >= 0 && length >= 0 && length <= c.content.Size()-at {
		if text, err = modelio.ReadAll(io.NewSectionReader(c.content, at, length), length); err != nil {
			return nil, err
		}
		if bytes.ContainsRune(text, '\\') && json.Unmarshal(text, &uri) == nil { // some writers escape slashes
			text = []byte(uri)
		}
	}
	_, text, found := bytes.Cut(text, []byte(";base64,"))
	data, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(text, `="`))
	if !found || err != nil {
		return nil, damaged("a data URI is not base64")
	}
	return data, nil
}

// buffer returns a GLB's own buffer, or nil.
func (c *container) buffer() ([]byte, error) {
	if c.bin == nil {
		return nil, nil
	}
	return modelio.ReadAll(io.NewSectionReader(c.bin, 0, c.bin.Size()), c.bin.Size())
}
