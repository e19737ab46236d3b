package generated

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/sources/user"
)

// A command is a back end of programs that run in turn, with no shell.
type command struct {
	name, dir string
	steps     [][]string // {image} and {output} are replaced
	result    string     // under the output folder; empty for the best model file there
	axes      user.Sidecar
	sRGB      bool
}

// presets are Python programs, whose first words here are scripts in their own folder.
var presets = map[string]*command{
	"triposr": {
		steps:  [][]string{{"run.py", "{image}", "--output-dir", "{output}", "--model-save-format", "glb"}},
		result: "0/mesh.glb", axes: user.Sidecar{Up: "+z", Front: "+x"}, sRGB: true,
	},
	// The picture is already cut out, which is all that its process.py does.
	"dreamgaussian": {
		steps: [][]string{
			{"main.py", "--config", "configs/image.yaml", "input={image}", "outdir={output}", "save_path=object", "mesh_format=glb"},
			{"main2.py", "--config", "configs/image.yaml", "input={image}", "outdir={output}", "save_path=object", "mesh_format=glb"},
		},
		result: "object.glb",
	},
}

func newPreset(name, dir string) (backend, error) {
	preset := presets[name]
	c := &command{name: name, result: preset.result, axes: preset.axes, sRGB: preset.sRGB}
	var err error
	if c.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	python, err := findPython(c.dir)
	if err != nil {
		return nil, err
	}
	for _, step := range preset.steps {
		if _, err := os.Stat(filepath.Join(c.dir, step[0])); err != nil {
			return nil, fmt.Errorf("%s has no %s; write %s:FOLDER, with the folder that it is installed in", c.dir, step[0], name)
		}
		c.steps = append(c.steps, append([]string{python}, step...))
	}
	return c, nil
}

// findPython prefers a virtual environment in dir.
func findPython(dir string) (string, error) {
	var places []string
	for _, env := range []string{".venv", "venv"} {
		places = append(places, filepath.Join(dir, env, "bin", "python"), filepath.Join(dir, env, "Scripts", "python"))
	}
	for _, place := range append(places, "python3", "python") {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no Python was found; make a virtual environment in %s", filepath.Join(dir, ".venv"))
}

// newCommand divides a line at spaces, except within double quotes.
func newCommand(line string) (backend, error) {
	if !strings.Contains(line, "{image}") || !strings.Contains(line, "{output}") {
		return nil, errors.New("generating needs triposr:FOLDER, dreamgaussian:FOLDER, the address of a Hunyuan3D server, or a command with {image} and {output}")
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma = ' '
	words, err := reader.Read()
	if err != nil {
		return nil, fmt.Errorf("%w; put double quotes around a whole argument", err)
	}
	words = slices.DeleteFunc(words, func(w string) bool { return w == "" })
	if len(words) == 0 {
		return nil, errors.New("the command has no program; write it on one line")
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("%w; install it, or give its whole path", err)
	}
	return &command{name: filepath.Base(words[0]), steps: [][]string{words}}, nil
}

func (c *command) String() string { return c.name }

func (c *command) writesSRGB() bool { return c.sRGB }

func (*command) ready(context.Context) error { return nil } // its files were found when it was made

func (c *command) convert(ctx context.Context, image, output string) (string, user.Sidecar, error) {
	fill := strings.NewReplacer("{image}", image, "{output}", output)
	for _, step := range c.steps {
		cmd := exec.CommandContext(ctx, step[0])
		for _, word := range step[1:] {
			cmd.Args = append(cmd.Args, fill.Replace(word))
		}
		var log tail
		cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &log, &log
		endWithChildren(cmd)
		if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
			return "", c.axes, fmt.Errorf("%w; it last said: %s", err, strings.Join(strings.Fields(string(log)), " "))
		}
	}
	if c.result != "" {
		return filepath.Join(output, filepath.FromSlash(c.result)), c.axes, nil
	}
	path := findResult(output)
	if path == "" {
		return "", c.axes, errors.New("it left no model; have it write a GLB, glTF, OBJ, PLY or STL file into the folder {output}")
	}
	axes, err := user.ReadSidecar(path)
	return path, axes, err
}

// findResult returns the model file under dir whose format holds the most, or "".
func findResult(dir string) (best string) {
	rank := func(path string) int {
		return slices.Index([]string{".stl", ".ply", ".obj", ".gltf", ".glb"}, strings.ToLower(filepath.Ext(path)))
	}
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is no result
		if rank(path) > rank(best) {
			best = path
		}
		return nil
	})
	return best
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 400
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(p), nil
}
