package runfolder

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"setpiece/assets"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Credits returns the bytes of CREDITS.txt.
func Credits(s *scene.Scene) []byte {
	credits := make([]assets.Credit, len(s.Objects))
	for i, o := range s.Objects {
		credits[i] = o.Credit
	}
	if id, fetched := strings.CutPrefix(s.Light.HDRI, "polyhaven:"); fetched {
		credits = append(credits, assets.PolyHavenCredit(id))
	}
	return []byte(assets.CreditsText(credits))
}

// Write stages the graph, the scene, its GLB and its credits.
func (u *Update) Write(g *scenegraph.Graph, s *scene.Scene) error {
	graph, err := scenegraph.Encode(g)
	if err != nil {
		return err
	}
	if err := os.WriteFile(u.Path(GraphFile), graph, 0o666); err != nil {
		return err
	}
	if err := os.WriteFile(u.Path(CreditsFile), Credits(s), 0o666); err != nil {
		return err
	}
	return u.WriteScene(s)
}

// WriteScene stages scene.json and scene.glb.
func (u *Update) WriteScene(s *scene.Scene) error {
	glb, err := GLB(s)
	if err != nil {
		return err
	}
	if err := os.WriteFile(u.Path(GLBFile), glb, 0o666); err != nil {
		return err
	}
	return u.WriteJSON(SceneFile, s)
}

// numbers matches an indented list of numbers. No string holds a line break, so none can match.
var numbers = regexp.MustCompile(`\[\n(?:\s*[-+.e0-9]+,?\n)+\s*\]`)

// WriteJSON stages a value as a file to be read by people: indented, with each vector on one line.
func (u *Update) WriteJSON(name string, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data := numbers.ReplaceAllFunc(text.Bytes(), func(list []byte) []byte {
		return append(append([]byte{'['}, bytes.Join(bytes.Fields(list[1:len(list)-1]), []byte{' '})...), ']')
	})
	return os.WriteFile(u.Path(name), data, 0o666)
}

// Put stages a file.
func (u *Update) Put(name string, data []byte) error {
	if err := u.put(staging+"/"+name, data); err != nil {
		return unwritable(u.dir, err)
	}
	return nil
}

// Carry stages copies of those of some files and folders of the run that exist.
func (u *Update) Carry(names ...string) error {
	files, err := u.list(".", names...)
	for name, sum := range files {
		if sum != irregular {
			data, failure := u.root.ReadFile(name)
			err = errors.Join(err, failure, u.Put(name, data))
		}
	}
	return err
}

// Discard takes back some staged files and folders.
func (u *Update) Discard(names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, u.root.RemoveAll(staging+"/"+name))
	}
	return err
}

// Path returns where to stage a file or folder of the run.
func (u *Update) Path(name string) string { return filepath.Join(u.dir, staging, name) }
