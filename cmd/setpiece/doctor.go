package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"setpiece/blender"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/datadir"
	"setpiece/internal/figure/body"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/sources/library"
)

// A checkup looks at one thing that Setpiece uses, and says what it found or how to mend it.
type checkup struct {
	name string
	// optional is set for what Setpiece makes and renders scenes without.
	optional bool
	look     func(context.Context) (string, error)
}

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what is installed, and what to do about what is not",
		Long: `Look for Blender, furniture libraries, the cache and the model, and say how to mend
what is missing. A configured model is asked one short question.
The exit code is 1 if Blender, the cache or a configured model does not work.`,
		Example: "  setpiece doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			var broken []string
			for _, c := range a.checkups() {
				state := "ok"
				found, err := c.look(cmd.Context())
				if err != nil {
					if state, found = "absent", err.Error(); !c.optional {
						state, broken = "FAILED", append(broken, c.name)
					}
				}
				fmt.Fprintf(table, "%s\t%s\t%s\n", c.name, state, printable(found))
			}
			if err := table.Flush(); err != nil || len(broken) == 0 {
				return err
			}
			return fmt.Errorf("not working: %s", strings.Join(broken, ", "))
		},
	}
	a.addRenderFlags(cmd, "blender")
	a.addModelFlags(cmd, "model", "model-timeout")
	a.addAssetFlags(cmd, "libraries", "gltf-transform", "python")
	return cmd
}

func (a *app) checkups() []checkup {
	return []checkup{
		{"Blender", false, a.lookAtBlender},
		{"library", true, a.lookAtLibrary},
		{"MakeHuman", true, a.lookAtMakeHuman},
		{"cache", false, a.lookAtCache},
		{"model", a.modelConfig() == nil, a.lookAtModel},
		{"gltf-transform", true, a.lookAtTransform},
		{"scoring worker", true, a.lookAtPython},
	}
}

func (a *app) lookAtTransform(context.Context) (string, error) {
	if path, err := exec.LookPath(a.assetConfig().GLTFTransform); err == nil {
		return path, nil
	}
	return "", errors.New("only compressed glTF files need it; npm install --global @gltf-transform/cli")
}

func (a *app) lookAtPython(context.Context) (string, error) {
	if path, err := exec.LookPath(a.python.program()); err == nil {
		return path, nil
	}
	return "", errors.New("only CLIP and T3Bench scores need it; scripts/setup --eval")
}

func (a *app) lookAtBlender(ctx context.Context) (string, error) {
	path, err := blender.Find(a.render.Blender.Path)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	version, err := blender.Version(ctx, path)
	if err != nil {
		return "", err
	}
	return version + " at " + path, nil
}

func (a *app) lookAtLibrary(ctx context.Context) (string, error) {
	index, err := library.New(a.assetConfig().Libraries, meshcache.New(a.cacheDir())).Index(ctx)
	if err != nil {
		return "", err
	}
	if len(index.Entries) == 0 {
		return "", errors.New("only built-in shapes are used; on Debian or Ubuntu, install sweethome3d-furniture")
	}
	return count(len(index.Entries), "model"), nil
}

func (a *app) lookAtMakeHuman(context.Context) (string, error) {
	dir := filepath.Join(a.data, datadir.MakeHuman)
	if _, err := os.Stat(filepath.Join(dir, body.BaseFile)); err != nil {
		return "", errors.New("people are the plain built-in figure; run scripts/setup")
	}
	return dir, nil
}

func (a *app) lookAtCache(context.Context) (string, error) {
	dir := a.cacheDir()
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(dir, "probe"); err == nil {
			return dir, os.Remove(probe)
		}
	}
	return "", fmt.Errorf("%w; set SETPIECE_CACHE to a folder that you can write", err)
}

func (a *app) lookAtModel(ctx context.Context) (string, error) {
	a.model.Fresh = true
	client, err := a.client()
	if err != nil {
		return "", err
	}
	if client == nil {
		return "", errors.New("the built-in grammar is used; set OPENAI_API_KEY or OPENAI_BASE_URL for a model")
	}
	_, err = client.Text(ctx, llm.Prompt("Answer in one word.", "Are you there?"))
	return client.Model() + " at " + client.Host(), err
}
