package main

import (
	"time"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/blender"
)

// renderFlags say how pictures are made.
type renderFlags struct {
	setpiece.RenderConfig
	off      bool
	keepWarm time.Duration
}

// addRenderFlags is for every command that may run Blender. They reach the library through options.
func (s *settings) addRenderFlags(cmd *cobra.Command, only ...string) {
	f, r := newGroup("Pictures"), &s.render
	f.BoolVar(&r.off, "no-render", false, "write the scene, but no pictures; needs no Blender")
	f.StringVar((*string)(&r.Quality), "quality", string(blender.QualityStandard), "the pictures' `level`: draft, standard or final")
	f.IntVar(&r.Width, "width", 0, "the hero picture's width in `pixels` (default: by the quality)")
	f.IntVar(&r.Height, "height", 0, "the hero picture's height in `pixels` (default: by the camera's shape)")
	f.BoolVar(&r.Transparent, "transparent", false, "leave the sky and the ground out of the hero picture")
	f.IntVar(&r.Turntable, "turntable", 0, "also render this many `frames` once round the scene")
	f.BoolVar(&r.Passes, "passes", false, "also write depth, normals, an instance mask and camera matrices")
	f.StringVar(&r.Blender.Path, "blender", "", "the `path` of Blender (default: on the PATH, or in the usual places)")
	f.BoolVar(&r.Blender.NoGPU, "no-gpu", false, "render on the CPU, even where Blender finds a GPU")
	f.DurationVar(&r.Blender.Timeout, "render-timeout", 0, "the time limit for one picture (default: by its size and quality)")
	f.DurationVar(&r.keepWarm, keepWarmName, 3*time.Minute, "how long Blender stays ready for the next command; 0 ends it with this one")
	addGroup(cmd, f, only...)
}

// config returns nil when no pictures are wanted.
func (r *renderFlags) config() *setpiece.RenderConfig {
	if r.off {
		return nil
	}
	c := r.RenderConfig
	if c.Blender = r.local(); r.keepWarm > 0 {
		c.Blender.Warm = warm(c.Blender, r.keepWarm)
	}
	return &c
}

// local returns the options of a Blender that this process runs, with any denoiser that set-up fetched.
func (r *renderFlags) local() blender.Options {
	o := r.Blender
	if library := installed("denoiser", "libOpenImageDenoise.so.2"); exists(library) {
		o.Denoiser = library
	}
	return o
}

func (a *app) renderCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "render DIR",
		Short: "Make the pictures of a run again",
		Long: `Make the pictures, scene.blend and the report of a run again. A pose that was edited
in scene.json is honoured, and scene.glb is brought up to date.`,
		Example: `  setpiece render out --quality final --width 1920 --height 1080
  setpiece render out --transparent --turntable 36`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := newProgress(cmd)
			opts := setpiece.Options{Dir: args[0], Render: a.render.config(), CacheDir: a.cacheDir()}
			progress.watch(&opts)
			result, err := setpiece.Render(cmd.Context(), opts)
			progress.clear()
			return summarize(cmd, result, err, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	a.addRenderFlags(cmd, "quality", "width", "height", "transparent", "turntable", "passes", "blender", "no-gpu", "render-timeout", keepWarmName)
	return cmd
}
