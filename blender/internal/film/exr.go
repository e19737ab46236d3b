package film

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// layers are the channels of one render by name, such as "Combined.R", each row by row from the top.
type layers struct {
	width, height int
	channels      map[string][]float32
}

var errEXR = errors.New("not an uncompressed, single-part OpenEXR file of 32-bit rows")

// readEXR reads the one kind of OpenEXR file that the script writes.
func readEXR(data []byte) (layers, error) {
	const float32Type = 2
	le, null := binary.LittleEndian, []byte{0}
	if len(data) < 8 || le.Uint32(data) != 20000630 || data[5]&^0x04 != 0 { // long names are the only flag allowed
		return layers{}, errEXR
	}
	attributes, rest := map[string][]byte{}, data[8:]
	for len(rest) > 0 && rest[0] != 0 {
		name, after, _ := bytes.Cut(rest, null)
		if _, after, _ = bytes.Cut(after, null); len(after) < 4 || int(le.Uint32(after)) > len(after)-4 {
			return layers{}, errEXR
		}
		end := 4 + le.Uint32(after)
		attributes[string(name)], rest = after[4:end], after[end:]
	}
	var names []string
	for list := attributes["channels"]; len(list) > 1; list = list[16:] {
		var name []byte
		if name, list, _ = bytes.Cut(list, null); len(list) < 16 || le.Uint32(list) != float32Type {
			return layers{}, errEXR
		}
		_, short, _ := strings.Cut(string(name), ".") // without the view layer's name
		names = append(names, short)
	}
	window := attributes["dataWindow"]
	if len(window) != 16 || !bytes.Equal(attributes["compression"], null) {
		return layers{}, errEXR
	}
	l := layers{int(le.Uint32(window[8:])) + 1, int(le.Uint32(window[12:])) + 1, map[string][]float32{}}
	rowSize := 8 + 4*l.width*len(names)
	if (len(rest)-1)/(8+rowSize) < l.height {
		return layers{}, errEXR
	}
	rest = rest[1+8*l.height:] // the rows follow their offsets in order
	for c, name := range names {
		channel := make([]float32, l.width*l.height)
		for y := range l.height {
			row := rest[y*rowSize+8+4*l.width*c:]
			for x := range l.width {
				if v := math.Float32frombits(le.Uint32(row[4*x:])); v-v == 0 { // finite
					channel[y*l.width+x] = v
				}
			}
		}
		l.channels[name] = channel
	}
	return l, nil
}

// pass returns the channels of a pass, one for each letter, or nil if any is missing.
func (l layers) pass(name, letters string) [][]float32 {
	var found [][]float32
	for _, letter := range letters {
		channel := l.channels[name+"."+string(letter)]
		if channel == nil {
			return nil
		}
		found = append(found, channel)
	}
	return found
}
