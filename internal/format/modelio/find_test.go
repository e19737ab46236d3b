package modelio

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/base/safefile"
)

// zipped returns a zip of names and contents in turn.
func zipped(t *testing.T, pairs ...string) string {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for i := 0; i < len(pairs); i += 2 {
		file, err := w.Create(pairs[i])
		if err == nil {
			_, err = file.Write([]byte(pairs[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

func save(t *testing.T, path, content string) string {
	if err := safefile.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesAreFoundAsPacksLayThemOut(t *testing.T) {
	outer := t.TempDir()
	top := filepath.Join(outer, "given")
	for _, name := range []string{
		"kit/obj/crate.obj", "kit/obj/crate.mtl", "kit/obj/near.png", "kit/Textures/near.png", "kit/Textures/Old_Wood.png", "kit/Textures/stone.jpg",
		"kit/Textures/stone.psd", "kit/Textures/oak/bark.png", "kit/Textures/pine/bark.png", "kit/FBX/crate.fbx", "kit/FBX/atlas.png", "kit/Textures/cafe\u0301.png",
		"other/table.obj", "other/textures/diffuse.png", "../private.png",
	} {
		save(t, filepath.Join(top, name), name)
	}
	if err := errors.Join(os.Symlink(filepath.Join(outer, "private.png"), filepath.Join(top, "kit/obj/link.png")), os.Symlink(outer, filepath.Join(top, "kit/obj/up"))); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"near.png": "kit/obj/near.png", "../Textures/near.png": "kit/Textures/near.png", `..\textures\NEAR.PNG`: "kit/Textures/near.png",
		`C:\Users\ann\Desktop\old wood.png`: "kit/Textures/Old_Wood.png", "file:///home/ann/Old%20Wood.png": "kit/Textures/Old_Wood.png",
		"stone.tga": "kit/Textures/stone.jpg", "../Textures/stone.psd": "kit/Textures/stone.jpg", "D:/art/pine/bark.png": "kit/Textures/pine/bark.png",
		"atlas.png": "kit/FBX/atlas.png", "caf\xe9.png": "kit/Textures/cafe\u0301.png", "Untitled.mtl": "kit/obj/crate.mtl",
		"../../other/textures/diffuse.png": "other/textures/diffuse.png", "textures/diffuse.png": "",
		"../../../private.png": "", filepath.Join(outer, "private.png"): "", "link.png": "", "up/private.png": "", "": "",
	} {
		got, err := Within(top).Top.Descend([]string{"kit", "obj", "crate.obj"}).Folder().Read(name)
		if string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
		}
	}
	if got, err := Lone(filepath.Join(top, "kit/obj/crate.obj")).Folder().Read("../Textures/stone.jpg"); err == nil {
		t.Errorf("a lone model read %q", got)
	}
}

func TestZipsAreFolders(t *testing.T) {
	inner := zipped(t, `obj\a#1.obj`, "model")
	dir := t.TempDir()
	save(t, filepath.Join(dir, "beside.png"), "beside")
	file := Lone(save(t, filepath.Join(dir, "a.zip"), zipped(t,
		"source/a.zip", inner, "textures/wood.png", "wood", "__MACOSX/textures/._wood.png", "junk", "../beside.png", "escaped", "caf\x82.png", "old code page")))
	defer file.Tree.Close()
	model, node, err := file.Enter("source/a.zip#obj/a#1.obj#Lid")
	if err != nil || node != "Lid" || model.Path != file.Path+"#source/a.zip#obj/a#1.obj" {
		t.Fatalf("got %+v, %q, %v", model, node, err)
	}
	for name, want := range map[string]string{"wood.png": "wood", "café.png": "old code page", "../../../../beside.png": ""} {
		if got, err := model.Folder().Read(name); string(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if files, _ := file.Files(); len(files) != 3 {
		t.Errorf("it lists %d files, want 3", len(files))
	}
}

func TestTheLimitsOfZips(t *testing.T) {
	deep := zipped(t, "a.obj", "")
	for range maxNesting {
		deep = zipped(t, "a.zip", deep)
	}
	var huge bytes.Buffer
	w := zip.NewWriter(&huge)
	_, hugeErr := w.CreateRaw(&zip.FileHeader{Name: "a.obj", UncompressedSize64: MaxBytes + 1})
	_, lockedErr := w.CreateRaw(&zip.FileHeader{Name: "locked.obj", Flags: 1})
	if err := errors.Join(hugeErr, lockedErr, w.Close()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ zip, member, want string }{
		{deep, strings.Repeat("a.zip#", maxNesting) + "a.obj", "3 deep"}, {huge.String(), "a.obj", "512 MiB"}, {huge.String(), "locked.obj", "password"},
		{zipped(t, strings.Repeat("a/", 40)+"a.obj", ""), "a.obj", "32 deep"}, {"<html>", "a.obj", "download it again"}, {deep, "b.obj", "holds no"},
	} {
		top := Lone(save(t, filepath.Join(t.TempDir(), "a.zip"), c.zip))
		file, _, err := top.Enter(c.member)
		if err == nil {
			_, err = file.Read()
		}
		if top.Tree.Close(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.member, err, c.want)
		}
	}
}
