package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/sources/catalog"
	"setpiece/scenegraph"
)

const (
	wedge   = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
	listing = `license=CC BY 3.0
id#1=Me#stool
name#1=Caf\u00e9 \
   stool
creator#1=Ann
model#1=/me/stool/stool.obj
width#1=40
depth#1=30
height#1=50
id#2=Me#thief
name#2=Vase
model#2=/../outside.obj
width#2=20
depth#2=20
height#2=30
`
)

func archive(t *testing.T, extra ...*zip.FileHeader) string {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	err := w.AddFS(fstest.MapFS{catalogFile: {Data: []byte(listing)}, "me/stool/stool.obj": {Data: []byte(wedge)}})
	for _, header := range extra {
		_, e := w.CreateRaw(header)
		err = errors.Join(err, e)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "me.sh3f")
	if err := errors.Join(err, w.Close(), os.WriteFile(path, buf.Bytes(), 0o644), os.WriteFile(filepath.Join(dir, "outside.obj"), []byte(wedge), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func find(t *testing.T, name string, paths ...string) (*assets.Model, error) {
	return New(paths, meshcache.New("")).Find(t.Context(), assets.Request{Object: scenegraph.Object{Name: name}})
}

func TestFind(t *testing.T) {
	m, err := find(t, "stool", filepath.Dir(archive(t)))
	if err != nil {
		t.Fatal(err)
	}
	if size := m.Mesh.Bounds().Size(); size.Sub(r3.Vector{X: 0.4, Y: 0.3, Z: 0.5}).Norm() > 1e-6 {
		t.Errorf("size %v", size)
	}
	if want := (assets.Credit{Title: "Café stool", Author: "Ann", License: "CC BY 3.0", URL: homepage}); m.ID != "sh3d:Me#stool" || m.Credit != want {
		t.Errorf("got %s, %+v", m.ID, m.Credit)
	}
}

func TestBadArchives(t *testing.T) {
	good, junk := archive(t), filepath.Join(t.TempDir(), "junk.sh3f")
	if err := os.WriteFile(junk, []byte("junk"), 0o644); err != nil {
		t.Fatal(err)
	}
	bomb := archive(t, &zip.FileHeader{Name: "bomb", UncompressedSize64: 5 << 30})
	for _, c := range [][3]string{{"vase", good, "Me#thief"}, {"stool", junk, "download it again"}, {"stool", bomb, "4 GiB"}} {
		if _, err := find(t, c[0], c[1]); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
	if m, err := find(t, "stool", junk, good); err != nil || len(m.Warnings) != 1 {
		t.Errorf("beside a good one: %+v, %v", m, err)
	}
}

func TestMistypedID(t *testing.T) {
	_, err := New([]string{archive(t)}, meshcache.New("")).Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: "sh3d:Me#stol"}})
	if err == nil || !strings.Contains(err.Error(), `did you mean "sh3d:Me#stool"`) {
		t.Error(err)
	}
}

func TestCorrectionsFitTheInstalledLibrary(t *testing.T) {
	c := New([]string{SystemFolder}, meshcache.New("")).content()
	if len(c.pieces) == 0 {
		t.Skip("no furniture library")
	}
	for id := range corrections() {
		if c.pieces[scheme+id].piece == nil {
			t.Errorf("%s is in no library", id)
		}
	}
	for _, e := range c.index.Entries {
		if len(e.Names) == 0 || concept.Exact(e.Names[0]) == nil || e.Merit < 0 {
			continue
		}
		found := false
		for _, m := range c.index.Search(assets.Request{Object: scenegraph.Object{Name: e.Names[0]}}) {
			found = found || m.ID == e.ID
		}
		if !found {
			t.Errorf("%s, of size %v, is not found as a %s", e.ID, e.Size, e.Names[0])
		}
	}
}

func FuzzCatalog(f *testing.F) {
	f.Add([]byte(listing))
	f.Fuzz(func(t *testing.T, data []byte) {
		pieces, _ := catalogIn(fstest.MapFS{catalogFile: {Data: data}}, "f")
		for _, p := range pieces {
			if positive := p.Size.X > 0 && p.Size.Y > 0 && p.Size.Z > 0; !positive || p.ID == "" {
				t.Errorf("%+v", p)
			}
		}
	})
}

// FuzzArchive damages a library that is not compressed, with one model in a zip file of its own.
func FuzzArchive(f *testing.F) {
	pack := func(files ...string) string {
		var buf strings.Builder
		w := zip.NewWriter(&buf)
		for file := range slices.Chunk(files, 2) {
			size := uint64(len(file[1]))
			// A sum of zero is not checked, so that damage gets as far as the parsers.
			to, _ := w.CreateRaw(&zip.FileHeader{Name: file[0], CompressedSize64: size, UncompressedSize64: size})
			_, _ = to.Write([]byte(file[1])) // a builder takes every write
		}
		_ = w.Close()
		return buf.String()
	}
	catalogue := strings.Replace(listing, "/../outside.obj", "/vase.zip\nmodelRotation#2=0 1 0 1 0 0 0 0 1", 1)
	seed := pack(catalogFile, catalogue, "me/stool/stool.obj", "mtllib m\nusemtl a\n"+wedge, "me/stool/m", "newmtl a\nKd 1 0 0", "vase.zip", pack("v.obj", wedge))
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data string) {
		archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
		if err != nil || checkSize(archive) != nil {
			return
		}
		pieces, _ := catalogIn(archive, "f")
		read := 0
		for _, p := range pieces {
			mesh, err := p.read(archive)
			if err != nil {
				continue
			}
			if read++; !(mesh.Bounds().Extent() <= 1.01*catalog.Longest(p.Size)) && mesh.Bounds().Extent() > 1e-9 {
				t.Errorf("%+v fills %v", p, mesh.Bounds())
			}
		}
		if data == seed && read != 2 {
			t.Errorf("%d of the seed's 2 models were read", read)
		}
	})
}
