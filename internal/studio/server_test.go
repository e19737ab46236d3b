package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece"
	"setpiece/internal/sources"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// A client talks to a studio as its page does. The studio's folder has a sibling, which it must leave alone.
type client struct {
	testing.TB
	*Server
	outside string
}

func start(t testing.TB, dir string, names ...string) client {
	t.Helper()
	library, err := sources.NewChain(sources.Config{Names: names})
	if err != nil {
		t.Fatal(err)
	}
	s, err := listen(Config{Dir: dir, Library: library, Options: setpiece.Options{Seed: 1, Assets: &setpiece.AssetConfig{Sources: names}}})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if stop(); <-done != nil {
			t.Error("the server did not stop cleanly")
		}
	})
	return client{t, s, filepath.Join(filepath.Dir(dir), "outside")}
}

func newClient(t *testing.T) client {
	return start(t, filepath.Join(t.TempDir(), "scenes"), "builtin", "placeholder")
}

func (c client) do(method, address string, body io.Reader, headers ...string) (int, string) {
	c.Helper()
	req, err := http.NewRequest(method, address, body)
	if err != nil {
		c.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		if req.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			req.Host = headers[i+1]
		}
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		c.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}

func (c client) post(path string, body any) string {
	c.Helper()
	data, _ := json.Marshal(body)
	_, text := c.do(http.MethodPost, c.URL()+path, bytes.NewReader(data))
	return text
}

// last returns the last event of a streamed answer.
func (c client) last(path string, body any) (e event) {
	c.Helper()
	lines := strings.Split(strings.TrimSpace(c.post(path, body)), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &e); err != nil {
		c.Fatalf("%v: %q", err, lines)
	}
	return e
}

func (c client) made(text string) *view {
	c.Helper()
	e := c.last("api/scenes", makeInput{Text: text})
	if e.Scene == nil {
		c.Fatal(e.Error)
	}
	return e.Scene
}

func (c client) drop(files map[string]string) (int, string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, text := range files {
		file, _ := form.CreateFormFile("file", name)
		_, _ = io.WriteString(file, text)
	}
	form.Close()
	return c.do(http.MethodPost, c.URL()+"api/models", &body, "Content-Type", form.FormDataContentType())
}

const tetrahedron = "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

func TestOnlyTheOwnPageIsAnswered(t *testing.T) {
	c := newClient(t)
	base := "http://" + c.listener.Addr().String()
	port := base[strings.LastIndex(base, ":"):]
	for name, test := range map[string]struct {
		address string
		headers []string
		want    int
	}{
		"own page":        {c.URL(), []string{"Origin", base}, http.StatusOK},
		"localhost":       {c.URL(), []string{"Host", "localhost" + port, "Origin", "http://localhost" + port}, http.StatusOK},
		"no token":        {base + "/", nil, http.StatusUnauthorized},
		"a wrong token":   {base + "/" + strings.Repeat("A", len(c.token)) + "/", nil, http.StatusUnauthorized},
		"a foreign host":  {c.URL(), []string{"Host", "studio.example" + port}, http.StatusForbidden},
		"a foreign page":  {c.URL(), []string{"Origin", "http://studio.example"}, http.StatusForbidden},
		"another port":    {c.URL(), []string{"Origin", "http://127.0.0.1:1"}, http.StatusForbidden},
		"a page on disk":  {c.URL(), []string{"Origin", "null"}, http.StatusForbidden},
		"host and origin": {c.URL(), []string{"Host", "studio.example" + port, "Origin", "http://studio.example" + port}, http.StatusForbidden},
	} {
		if got, text := c.do(http.MethodGet, test.address+"api/studio", nil, test.headers...); got != test.want || strings.Contains(text, c.token) {
			t.Errorf("%s: got %d %q, want %d", name, got, text, test.want)
		}
	}
	for _, want := range []int{http.StatusOK, http.StatusUnauthorized} {
		if got, _ := c.do(http.MethodGet, c.TicketURL(), nil); got != want {
			t.Errorf("the ticket got %d, want %d", got, want)
		}
	}
}

func TestNothingOutsideTheFolderIsReadOrWritten(t *testing.T) {
	c := newClient(t)
	if _, err := setpiece.Compose(t.Context(), "A mug", setpiece.Options{Dir: c.outside, Assets: c.Options.Assets}); err != nil {
		t.Fatal(err)
	}
	secret := filepath.Join(c.outside, "secret.obj")
	if err := os.WriteFile(secret, []byte(tetrahedron), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(c.outside, filepath.Join(c.Dir, "link")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../outside", c.outside, "link"} {
		path := "api/scenes/" + url.PathEscape(name)
		for _, rest := range []string{"", "/thumbnail", "/picture"} {
			if status, text := c.do(http.MethodGet, c.URL()+path+rest, nil); status != http.StatusBadRequest {
				t.Errorf("%s%s: got %d %.80q", name, rest, status, text)
			}
		}
		for path, body := range map[string]any{"api/scenes": makeInput{Text: "A cup", Scene: name}, path + "/edit": editInput{Text: "add a cup"}, path + "/export/obj": nil} {
			if text := c.post(path, body); !strings.Contains(text, "server's") {
				t.Errorf("%s: %s answered %.80q", name, path, text)
			}
		}
	}
	v := c.made("A table")
	for _, asset := range []string{secret, "../outside/secret.obj", "link/secret.obj"} {
		ops := operation.List{operation.Add{Objects: []scenegraph.Object{{ID: "loot", Name: "box", Asset: asset}}}}
		if e := c.last("api/scenes/table/edit", editInput{Stamp: v.Stamp, Operations: ops}); !strings.Contains(e.Error, "not a file inside") {
			t.Errorf("%s was added: %q", asset, e.Error)
		}
		if status, _ := c.do(http.MethodGet, c.URL()+"api/models/thumbnail?name=box&id="+url.QueryEscape(asset), nil); status != http.StatusBadRequest {
			t.Errorf("%s was drawn: %d", asset, status)
		}
	}
	if versions, _ := setpiece.Versions(c.outside); len(versions) != 1 {
		t.Errorf("the run outside has %d versions", len(versions))
	}
}

func TestADroppedFileReachesNothingButItsCompanions(t *testing.T) {
	c := newClient(t)
	const red = "newmtl m\nKd 1 0 0\n"
	if err := os.WriteFile(filepath.Join(filepath.Dir(c.Dir), "secret.mtl"), []byte(red), 0o666); err != nil {
		t.Fatal(err)
	}
	isRed := func(files map[string]string) bool {
		status, text := c.drop(files)
		var got uploaded
		if err := json.Unmarshal([]byte(text), &got); err != nil || !strings.HasPrefix(got.Models[0].ID, filepath.Join(c.space.Root, modelsFolder)) {
			t.Fatalf("%d %s", status, text)
		}
		model, err := sources.Get(t.Context(), c.Library.Resolver(), "gem", got.Models[0].ID)
		if err != nil {
			t.Fatal(err)
		}
		return model.Mesh.Parts[0].Material != nil && model.Mesh.Parts[0].Material.Color[1] == 0
	}
	if !isRed(map[string]string{"../../gem.obj": "mtllib gem.mtl\nusemtl m\n" + tetrahedron, "gem.mtl": red}) {
		t.Error("its own material was not read")
	}
	for _, path := range []string{"../../../../secret.mtl", filepath.Join(filepath.Dir(c.Dir), "secret.mtl")} {
		if isRed(map[string]string{"gem.obj": "mtllib " + path + "\nusemtl m\n" + tetrahedron}) {
			t.Errorf("%s was read", path)
		}
	}
	var pack bytes.Buffer
	archive := zip.NewWriter(&pack)
	for _, name := range []string{"ruby.obj", "opal.obj"} {
		file, _ := archive.Create(name)
		_, _ = io.WriteString(file, tetrahedron)
	}
	archive.Close()
	c.drop(map[string]string{"pack.zip": pack.String()})
	if _, text := c.do(http.MethodGet, c.URL()+"api/models", nil); strings.Count(text, `"name":"gem"`) != 3 || !strings.Contains(text, `"name":"opal"`) {
		t.Errorf("the library has %s", text)
	}
	for name, want := range map[string]string{"notes.txt": "no model is among them", "broken.glb": "broken.glb"} {
		if status, text := c.drop(map[string]string{name: "words"}); status != http.StatusBadRequest || !strings.Contains(text, want) {
			t.Errorf("%s: %d %s", name, status, text)
		}
	}
}

func TestAChangeMeantForAnotherStateIsRefused(t *testing.T) {
	c := newClient(t)
	v := c.made("Two mugs on a table")
	dir := filepath.Join(c.Dir, v.Name)
	if _, err := setpiece.Edit(t.Context(), "remove the first mug", setpiece.Options{Dir: dir}); err != nil {
		t.Fatal(err)
	}
	e := c.last("api/scenes/"+v.Name+"/edit", editInput{Stamp: v.Stamp, Operations: operation.List{operation.Remove{Things: operation.IDs("mug")}}})
	if versions, _ := setpiece.Versions(dir); !strings.Contains(e.Error, "changed elsewhere") || len(versions) != 2 {
		t.Errorf("got %q, and %d versions", e.Error, len(versions))
	}
}

func TestADescriptionNeverTakesAnothersFolder(t *testing.T) {
	c := newClient(t)
	for _, want := range []string{"mug", "mug-2"} {
		if v := c.made("../A mug"); v.Name != want {
			t.Errorf("got %q, want %q", v.Name, want)
		}
	}
	e := c.last("api/scenes", makeInput{Text: " "})
	if entries, _ := os.ReadDir(c.Dir); e.Error == "" || len(entries) != 2 {
		t.Errorf("an empty one gave %q, and left %v", e.Error, entries)
	}
}

func TestTheFolderMayBeOneRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	if _, err := setpiece.Compose(t.Context(), "A mug", setpiece.Options{Dir: dir, Assets: &setpiece.AssetConfig{Sources: []string{"builtin"}}}); err != nil {
		t.Fatal(err)
	}
	v := start(t, dir, "builtin").made("A stool")
	if v.Name != "out" || len(v.Versions) != 2 || v.Things[0].Name != "stool" {
		t.Errorf("got %s, with %v", v.Name, v.Versions)
	}
}
