package ply

import (
	"reflect"
	"testing"
)

func TestEveryEncodingGivesTheSame(t *testing.T) {
	const header = " 1.0\ncomment by hand\nelement edge 1\nproperty list uchar char ends\nelement vertex 2\nproperty short x\nproperty float unwanted\nproperty uchar red\n" +
		"element face 2\nproperty list uchar ushort vertex_index\nproperty char flag\nend_header\n"
	want := &File{Faces: map[string][]float32{}, Columns: map[string][]float32{"x": {-2, 258}, "red": {1, 0.2}}, Sizes: []uint32{3, 4}, Corners: []uint32{0, 1, 0, 1, 0, 1, 0}}
	for format, body := range map[string]string{
		"ascii":                "1 5\n-2 0 255\n258 0 51\n3 0 1 0 9\n4 1 0 1 0 9\n",
		"binary_little_endian": "\x01\x05" + "\xfe\xff....\xff\x02\x01....\x33" + "\x03\x00\x00\x01\x00\x00\x00\x09\x04\x01\x00\x00\x00\x01\x00\x00\x00\x09",
		"binary_big_endian":    "\x01\x05" + "\xff\xfe....\xff\x01\x02....\x33" + "\x03\x00\x00\x00\x01\x00\x00\x09\x04\x00\x01\x00\x00\x00\x01\x00\x00\x09",
	} {
		data := []byte("ply\nformat " + format + header + body)
		if got, err := Decode(data, "x", "red", "absent"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", format, got, err)
		}
		if _, err := Decode(data[:len(data)-3]); err == nil {
			t.Errorf("%s: a file that is cut short was read", format)
		}
		r := &reader{data: data}
		if elements, _ := r.header(); r.countTriangles(elements) != 3 {
			t.Errorf("%s: skimming found %d triangles, want 3", format, r.countTriangles(elements))
		}
	}
}
