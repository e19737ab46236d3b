package generated

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/picture/raster"
	"setpiece/scenegraph"
)

// drawing returns a square of one shade of red, with a white eye, in a corner of a white picture.
func drawing(red uint8) []byte {
	p := image.NewNRGBA(image.Rect(0, 0, 64, 48))
	draw.Draw(p, p.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(p, image.Rect(4, 4, 24, 24), image.NewUniform(color.NRGBA{R: red, A: 255}), image.Point{}, draw.Src)
	draw.Draw(p, image.Rect(6, 6, 11, 11), image.White, image.Point{}, draw.Src)
	return raster.PNG(p)
}

func middle(file []byte) uint8 {
	p, _ := png.Decode(bytes.NewReader(file))
	r, _, _, _ := p.At(side/2, side/2).RGBA()
	return uint8(r >> 8)
}

// brick is 1 wide, 2 deep and 4 high.
func brick() []byte {
	glb, _ := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: testmesh.Block(1, 2, 4), Scale: meshops.Even(1)}}})
	return glb
}

// A rig is an image model that draws candidate n in red 10·n and prefers the second, and a Hunyuan3D server.
type rig struct {
	Config
	t       *testing.T
	models  *llmtest.Server
	hunyuan *httptest.Server
	draw    func(n int) llmtest.Reply
	answer  http.HandlerFunc

	mu    sync.Mutex
	built []uint8 // the red of each picture sent to the server
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, Config: Config{Images: t.TempDir(), Dir: t.TempDir()}}
	r.draw = func(n int) llmtest.Reply { return llmtest.Reply{Image: drawing(uint8(10 * n))} }
	r.answer = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(brick()) }
	r.models = llmtest.Func(t, func(req llmtest.Request) llmtest.Reply {
		if len(req.Images) > 0 {
			return llmtest.JSON(choice{Best: 2})
		}
		looks := strings.Split(strings.TrimSpace(drawText), "\n")[1:]
		return r.draw(1 + slices.IndexFunc(looks[1:], func(look string) bool { return strings.HasSuffix(req.Text, look) }))
	})
	mux := http.NewServeMux()
	mux.HandleFunc("POST /generate", func(w http.ResponseWriter, req *http.Request) {
		var body struct {
			Image   []byte
			Texture bool
		}
		if err := json.NewDecoder(req.Body).Decode(&body); err != nil || !body.Texture {
			t.Errorf("bad request: %v", err)
		}
		r.mu.Lock()
		r.built = append(r.built, middle(body.Image))
		r.mu.Unlock()
		r.answer(w, req)
	})
	r.hunyuan = httptest.NewServer(mux)
	t.Cleanup(r.hunyuan.Close)
	r.ImageTo3D = r.hunyuan.URL
	return r
}

// resolve starts afresh each time, as a command does.
func (r *rig) resolve(client *llm.Client, objects ...scenegraph.Object) (*assets.Model, error) {
	source := NewWorkshop(r.Config, meshcache.New("")).Source(client)
	models, err := assets.NewResolver([]assets.Source{source}).Resolve(r.t.Context(), &scenegraph.Graph{Objects: objects}, assets.Options{})
	return models[""], err
}

func (r *rig) frog() (*assets.Model, error) {
	return r.resolve(r.models.Client(), scenegraph.Object{Name: "frog"})
}

func (r *rig) wantBuilt(want ...uint8) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.built, want) {
		r.t.Errorf("built from pictures %v, want %v", r.built, want)
	}
}

func TestNothingIsPaidForTwice(t *testing.T) {
	r := newRig(t)
	m, err := r.resolve(r.models.Client(), scenegraph.Object{Name: "frog"}, scenegraph.Object{ID: "b", Name: "Frog"})
	if err != nil || m.Source != "generated" || math.Abs(m.Mesh.Bounds().Size().Z-0.09) > 1e-6 || m.Warnings != nil {
		t.Fatalf("got %+v, %v", m, err)
	}
	for _, o := range []scenegraph.Object{{Name: "frog"}, {Name: "frog", Asset: m.ID}} {
		if again, err := r.resolve(nil, o); err != nil || again.ID != m.ID || again.Mesh.Bounds() != m.Mesh.Bounds() {
			t.Errorf("%+v: %+v, %v", o, again, err)
		}
	}
	if n := len(r.models.Requests()); n != 6 {
		t.Errorf("%d requests, want five drawings and a choice", n)
	}
	r.wantBuilt(20)
	if _, err := r.resolve(nil, scenegraph.Object{Asset: scheme + "../" + filepath.Base(r.Dir) + "/" + strings.TrimPrefix(m.ID, scheme)}); err == nil {
		t.Error("an id was followed as a path")
	}
}

func TestCLIPChooses(t *testing.T) {
	for want, failure := range map[uint8]error{50: nil, 20: errors.New("no weights")} {
		r := newRig(t)
		r.Score = func(_ context.Context, _ string, pictures [][]byte) (scores []float64, _ error) {
			for _, p := range pictures {
				scores = append(scores, float64(middle(p)))
			}
			return scores, failure
		}
		if m, err := r.frog(); err != nil || (m.Warnings != nil) != (failure != nil) {
			t.Errorf("got %+v, %v", m, err)
		}
		r.wantBuilt(want)
	}
}

func TestTheImageLibraryComesFirst(t *testing.T) {
	r := newRig(t)
	if _, err := r.resolve(nil, scenegraph.Object{Name: "frog"}); err == nil || !strings.Contains(err.Error(), "frog.png") {
		t.Errorf("with no picture and no model: %v", err)
	}
	for _, red := range []uint8{77, 88} { // a changed picture is built again
		if err := safefile.Write(filepath.Join(r.Images, "Frogs.PNG"), drawing(red)); err != nil {
			t.Fatal(err)
		}
		if _, err := r.frog(); err != nil || len(r.models.Requests()) > 0 {
			t.Errorf("%v, after %d requests", err, len(r.models.Requests()))
		}
	}
	r.wantBuilt(77, 88)
}

func TestTheChainIsCheckedBeforePaying(t *testing.T) {
	for want, breakIt := range map[string]func(*rig){
		"start the server": func(r *rig) { r.hunyuan.Close() },
		"--offline":        func(r *rig) { r.Offline = true },
		"triposr:FOLDER":   func(r *rig) { r.ImageTo3D = "" },
		"install it":       func(r *rig) { r.ImageTo3D = filepath.Join(r.Dir, "gone") + " {image} {output}" },
		"another folder":   func(r *rig) { r.Dir = filepath.Join(os.Args[0], "under a file") },
	} {
		r := newRig(t)
		breakIt(r)
		if _, err := r.frog(); err == nil || !strings.Contains(err.Error(), want) || len(r.models.Requests()) > 0 {
			t.Errorf("got %v after %d requests, want %q", err, len(r.models.Requests()), want)
		}
	}
}

func TestFailedDrawings(t *testing.T) {
	r := newRig(t)
	r.draw = func(int) llmtest.Reply { return llmtest.Failure(400, "not allowed") }
	if _, err := r.frog(); err == nil || !strings.Contains(err.Error(), "not allowed") {
		t.Error(err)
	}
	r.draw = func(n int) llmtest.Reply {
		return llmtest.Reply{Image: [][]byte{[]byte("junk"), raster.PNG(image.NewGray(image.Rect(0, 0, 9, 9))), drawing(33)}[min(n/2, 2)]}
	}
	if m, err := r.frog(); err != nil || !strings.Contains(strings.Join(m.Warnings.Lines(), ""), "only 2 of 5") {
		t.Errorf("got %+v, %v", m, err)
	}
	r.wantBuilt(33)
}

func TestAFailedMeshKeepsOnlyThePicture(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"answered 404":       http.NotFound,
		"cannot be read":     func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(brick()[:60]) },
		"--generate-timeout": func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() },
	} {
		r := newRig(t)
		if r.answer = answer; want == "--generate-timeout" {
			r.Timeout = 50 * time.Millisecond
		}
		_, err := r.frog()
		models, _ := os.ReadDir(r.Dir)
		pictures, _ := os.ReadDir(r.Images)
		if err == nil || !strings.Contains(err.Error(), want) || len(models) != 0 || len(pictures) != 1 {
			t.Errorf("got %v, want %q; left %v and %v", err, want, models, pictures)
		}
	}
}

func TestAServersMeshHasALimit(t *testing.T) {
	for how, answer := range map[string]http.HandlerFunc{
		"stated": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(maxMesh+1))
			_, _ = w.Write(brick())
		},
		"endless": func(w http.ResponseWriter, _ *http.Request) {
			_, err := w.Write(brick())
			for zeros := make([]byte, 1<<20); err == nil; {
				_, err = w.Write(zeros)
			}
		},
	} {
		r := newRig(t)
		r.answer = answer
		if _, err := r.frog(); !errors.Is(err, errTooLarge) {
			t.Errorf("%s: got %v", how, err)
		}
	}
}

func TestMeshesAreBuiltSideBySide(t *testing.T) {
	r := newRig(t)
	meet := make(chan bool)
	r.Timeout = 30 * time.Second
	r.answer = func(w http.ResponseWriter, req *http.Request) {
		select {
		case meet <- true:
		case <-meet:
		case <-req.Context().Done():
		}
		_, _ = w.Write(brick())
	}
	if _, err := r.resolve(r.models.Client(), scenegraph.Object{Name: "frog"}, scenegraph.Object{ID: "b", Name: "../newt"}); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(filepath.Join(r.Images, "newt.png")); err != nil {
		t.Error(err)
	}
}

func TestCutOut(t *testing.T) {
	p, err := prepare(drawing(200))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.NRGBA{
		{256, 256}: {R: 200, A: 255}, {455, 455}: {R: 200, A: 255}, {140, 140}: {R: 255, G: 255, B: 255, A: 255}, {45, 256}: {}, {256, 467}: {},
	} {
		if got := p.NRGBAAt(at.X, at.Y); got != want {
			t.Errorf("at %v: %v, want %v", at, got, want)
		}
	}
	busy := image.NewGray(image.Rect(0, 0, 31, 31))
	for i := range busy.Pix {
		busy.Pix[i] = uint8(i * 67)
	}
	if _, err := cutOut(busy); err == nil {
		t.Error("a busy background was accepted")
	}
}
