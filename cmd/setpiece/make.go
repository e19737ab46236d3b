package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/layout"
	"setpiece/scenegraph"
)

// layoutFlags say how a scene is laid out.
type layoutFlags struct {
	seed    uint64
	furnish furnishFlag
	method  string
	ablate  []string
}

// A furnishFlag is true, false or neither.
type furnishFlag struct{ yes, no bool }

func (furnishFlag) Type() string     { return "bool" }
func (furnishFlag) IsBoolFlag() bool { return true }
func (f furnishFlag) String() string { return strconv.FormatBool(f.yes) }

func (f *furnishFlag) Set(text string) (err error) {
	f.yes, err = strconv.ParseBool(text)
	f.no = !f.yes
	return err
}

// addMakeFlags is for every command that makes or changes scenes. They reach the library through options.
func (s *settings) addMakeFlags(cmd *cobra.Command) {
	s.addLayoutFlags(cmd)
	s.addRenderFlags(cmd)
	s.addModelFlags(cmd)
	s.addReviewFlags(cmd)
	s.addAssetFlags(cmd)
}

func (s *settings) addLayoutFlags(cmd *cobra.Command, only ...string) {
	f, l := newGroup("Layout"), &s.layout
	f.Uint64Var(&l.seed, "seed", 1, "the `number` that chooses among arrangements that are equally good")
	f.VarPF(&l.furnish, "furnish", "", "add what such a place has; =false keeps a room to what is named (default: for a description, and not for a graph)").NoOptDefVal = "true"
	f.StringVar(&l.method, "method", string(layout.Contact), "the solver's `name`: contact, or paper for the published method")
	f.StringSliceVar(&l.ablate, "ablate", nil, "a `list` of steps to turn off: surfaces, magnet, pool, supervisor")
	addGroup(cmd, f, only...)
}

func (a *app) makeCommand() *cobra.Command {
	var dir, graphFile string
	var asJSON bool
	var variants int
	cmd := &cobra.Command{
		Use:   `make "TEXT"`,
		Short: "Make a checked, rendered scene from a description",
		Long: `Make a checked, rendered scene from a description, or from a scene graph with --graph.
Give - to read the description from standard input.

The folder gets scene.glb, hero.png, report.html, scene.blend and the rest of the run.
An earlier run there is kept as a version, which "setpiece edit DIR --undo" brings back.`,
		Example: `  setpiece make "A bicycle leans against a tree" -o bike
  setpiece make "A cozy bedroom" --seed 2 --quality final
  setpiece make "A bakery" --variants 6
  setpiece make --graph graph.json --assets my-models --no-render`,
		PreRunE: func(_ *cobra.Command, args []string) error {
			if (len(args) == 0) == (graphFile == "") {
				return errors.New(`give either a description in quotes, such as "a lamp on a desk", or --graph FILE`)
			}
			if variants < 0 || variants > mostVariants || variants > 0 && asJSON {
				return fmt.Errorf("--variants takes from 1 to %d, and does not go with --json", mostVariants)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			opts, err := a.options(cmd)
			if err != nil {
				return err
			}
			compose, err := composer(cmd, args, graphFile)
			if opts.Dir = dir; err != nil {
				return err
			} else if variants > 0 {
				return makeVariants(cmd, variants, opts, compose)
			}
			progress := newProgress(cmd)
			progress.watch(&opts)
			result, err := compose(opts)
			progress.clear()
			return summarize(cmd, result, err, asJSON)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "out", "the `folder` to write the run in")
	cmd.Flags().StringVar(&graphFile, "graph", "", "a scene graph `file`, in place of a description")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	cmd.Flags().IntVar(&variants, "variants", 0, "make this `many` runs in the folder, with one seed after another, and a sheet to choose from")
	a.addMakeFlags(cmd)
	return cmd
}

// composer reads the description or the graph, and returns what makes a scene of it.
func composer(cmd *cobra.Command, args []string, graphFile string) (func(setpiece.Options) (*setpiece.Result, error), error) {
	if graphFile == "" {
		text, err := description(cmd, args)
		return func(opts setpiece.Options) (*setpiece.Result, error) {
			return setpiece.Compose(cmd.Context(), text, opts)
		}, err
	}
	g, err := scenegraph.ReadFile(graphFile)
	return func(opts setpiece.Options) (*setpiece.Result, error) {
		opts.AssetDir = filepath.Dir(graphFile)
		return setpiece.ComposeGraph(cmd.Context(), g, opts)
	}, err
}
