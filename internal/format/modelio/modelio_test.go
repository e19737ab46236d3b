package modelio

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheFolderIsTheOneThatTheModelReallyLiesIn(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "in")
	if err := errors.Join(
		os.MkdirAll(filepath.Join(dir, "a", "b"), 0o755), os.Symlink(filepath.Join(dir, "a", "b"), filepath.Join(dir, "link")),
		os.WriteFile(filepath.Join(dir, "data"), []byte("inside"), 0o644), os.WriteFile(filepath.Join(top, "data"), []byte("outside"), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	if data, err := Lone(dir + "/link/../../model.gltf").Folder().Read("data"); string(data) != "inside" {
		t.Errorf("read %q, %v", data, err)
	}
}

func TestAModelAndItsFilesShareTheLimit(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, "model.obj")
	if err := errors.Join(os.WriteFile(model, nil, 0o644), os.Truncate(model, MaxBytes-5), os.WriteFile(filepath.Join(dir, "m"), []byte("123"), 0o644)); err != nil {
		t.Fatal(err)
	}
	folder := Lone(model).Folder()
	_, first := folder.Read("m")
	if _, second := folder.Read("m"); first != nil || !errors.Is(second, ErrTooLarge) {
		t.Errorf("got %v and then %v", first, second)
	}
}

func TestDamageInAnArchiveIsNoticed(t *testing.T) {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	file, _ := w.CreateHeader(&zip.FileHeader{Name: "a.obj", Method: zip.Store})
	_, err := file.Write([]byte("v 1 2 3"))
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	damaged := strings.NewReader(strings.Replace(buf.String(), "v 1 2 3", "v 9 2 3", 1))
	archive, err := zip.NewReader(damaged, damaged.Size())
	if err != nil {
		t.Fatal(err)
	}
	if data, err := In(archive).Read("a.obj"); !errors.Is(err, zip.ErrChecksum) {
		t.Errorf("read %q, %v", data, err)
	}
}
