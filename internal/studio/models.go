package studio

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/modelio"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources"
	"setpiece/internal/sources/sheet"
	"setpiece/internal/sources/user"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// modelsFolder is the studio's subfolder for the models that are dropped in.
const modelsFolder = "models"

// search answers with the models for some words: those that were dropped in, and then the library's.
// With no words, it is only the former.
func (s *Server) search(w http.ResponseWriter, r *http.Request) error {
	const most = 48
	words := strings.ToLower(strings.TrimSpace(r.FormValue("q")))
	rows, err := s.dropped(r.Context())
	if err != nil {
		return err
	} else if words == "" {
		return reply(w, rows)
	}
	unlike := func(row sources.Row) bool { return !strings.Contains(strings.ToLower(row.Name), words) }
	best, err := s.Library.Search(r.Context(), words)
	if err != nil && !errors.Is(err, assets.ErrNotFound) {
		return err
	}
	all, err := s.Library.List(r.Context())
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	rows = slices.DeleteFunc(slices.Concat(slices.DeleteFunc(rows, unlike), best, slices.DeleteFunc(all, unlike)), func(row sources.Row) bool {
		again := listed[row.ID]
		listed[row.ID] = true
		return again || row.Source == "placeholder"
	})
	return reply(w, append([]sources.Row{}, rows[:min(len(rows), most)]...))
}

// dropped returns the models that were dropped in.
func (s *Server) dropped(ctx context.Context) ([]sources.Row, error) {
	dir := filepath.Join(s.space.Root, modelsFolder)
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return []sources.Row{}, nil
	}
	chain, err := sources.NewChain(sources.Config{Names: []string{"user"}, Paths: []string{dir}, CacheDir: s.Options.CacheDir})
	if err != nil {
		return nil, err
	}
	rows, err := chain.List(ctx)
	return append([]sources.Row{}, rows...), err
}

// inLibrary reports whether an id is that of a model of the library, which may be a file outside the studio's folder.
func (s *Server) inLibrary(ctx context.Context, id string) bool {
	rows, _ := s.Library.List(ctx) // What cannot be listed is not offered.
	return slices.ContainsFunc(rows, func(row sources.Row) bool { return row.ID == id })
}

// offered reports whether some operations do nothing but take one model of the library.
func (s *Server) offered(ctx context.Context, ops operation.List) bool {
	if len(ops) != 1 {
		return false
	}
	var id string
	switch op := ops[0].(type) {
	case operation.Remodel:
		id = op.Asset
	case operation.Replace:
		id = op.With.Asset
	case operation.Add:
		if len(op.Objects) == 1 {
			id = op.Objects[0].Asset
		}
	}
	return filepath.IsAbs(id) && s.inLibrary(ctx, id)
}

func (s *Server) modelThumbnail(w http.ResponseWriter, r *http.Request) error {
	const pixels = 200
	o := scenegraph.Object{ID: "model", Name: r.FormValue("name"), Asset: r.FormValue("id")}
	opts := assets.Options{Dir: s.space.Root, Confined: !filepath.IsAbs(o.Asset) || !s.inLibrary(r.Context(), o.Asset)}
	models, err := s.Library.Resolver().Resolve(r.Context(), &scenegraph.Graph{Objects: []scenegraph.Object{o}}, opts)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(o.Asset) { // A file may be replaced.
		w.Header().Set("Cache-Control", "private, max-age=86400")
	}
	return sendFile(w, "image/png", raster.PNG(sheet.Picture(models[o.ID].Mesh, pixels, false)))
}

// An uploaded is what came of some files that were dropped in.
type uploaded struct {
	Models   []sources.Row `json:"models"`
	Warnings []string      `json:"warnings"`
}

// upload keeps the models among the files of a form. They come together, as an OBJ needs its pictures.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	root, err := os.OpenRoot(s.space.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.Mkdir(modelsFolder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	dir := filepath.Join(s.space.Root, modelsFolder)
	if info, err := root.Lstat(modelsFolder); err != nil || !info.IsDir() {
		return fault.Inputf("%s: it is a link or a file, where the studio keeps a folder; move it away", dir)
	}
	// The inbox lies alone in a folder of its own, since a model's pictures are also looked for beside its folder.
	private, err := os.MkdirTemp(dir, ".incoming-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(private)
	inbox := filepath.Join(private, "files")
	r.Body = http.MaxBytesReader(w, r.Body, modelio.MaxBytes)
	names, err := receive(r, inbox)
	if err != nil {
		return err
	}
	source, err := user.New([]string{inbox}, s.Reader, meshcache.New(""))
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp(dir, time.Now().Format(time.DateOnly)+"-") // so that no model of the same name is replaced
	if err != nil {
		return err
	}
	defer os.Remove(home) // which fails unless it is empty
	answer := uploaded{[]sources.Row{}, []string{}}
	for _, name := range slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !modelio.IsModel(name) && !modelio.IsZip(name) }) {
		added, err := source.Add(r.Context(), filepath.Join(inbox, name), user.Sidecar{}, home)
		if err != nil {
			answer.Warnings = append(answer.Warnings, strings.ReplaceAll(err.Error(), inbox+string(filepath.Separator), ""))
		}
		for _, a := range added {
			answer.Models, answer.Warnings = append(answer.Models, sources.Row{ID: a.Path, Name: a.Name, Source: source.Name()}), append(answer.Warnings, a.Warnings...)
		}
	}
	if len(answer.Models) == 0 {
		if len(answer.Warnings) == 0 {
			return fault.Inputf("%.200s: no model is among them; drop a glTF, GLB, OBJ, FBX, STL or PLY file, or a zip of those", strings.Join(names, ", "))
		}
		return fault.Inputf("%s", strings.Join(answer.Warnings, "\n"))
	}
	return reply(w, answer)
}

// receive writes the files of a form in a new folder, and returns their names.
func receive(r *http.Request, dir string) (names []string, err error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, fault.Inputf("the request has no files: %w", err)
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return names, nil
		}
		var file *os.File
		if err == nil {
			names = append(names, part.FileName())
			file, err = root.Create(part.FileName())
		}
		if err == nil {
			_, err = io.Copy(file, part)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			return nil, fault.Inputf("the files did not arrive: %w; drop plain files of %d MiB at most", err, modelio.MaxBytes>>20)
		}
	}
}
