package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/research/dataset"
)

func (a *app) datasetCommand() *cobra.Command {
	set := &dataset.Set{Recipe: dataset.DefaultRecipe()}
	job := batchJob{set: set}
	var places []string
	cmd := &cobra.Command{
		Use:   "dataset [FILE...]",
		Short: "Make labelled pictures, as COCO, YOLO and BOP",
		Long: `Make labelled pictures of the prompts in some files, which are read as "batch" reads them, or of --places.
Layouts, models, finishes, light and cameras vary. Splits share no scene.

The folder gets COCO, YOLO and BOP labels, depth, normals, a card with the licence, and index.html to browse.
The same command goes on where it stopped, and with a larger --pictures adds to the set.

It exits with 1 if a scene failed, and otherwise with 3 if one has a fault, an unmet relation or a shortfall.`,
		Example: `  setpiece dataset --places kitchen,cafe,office -n 500 -o set
  setpiece dataset prompts.txt -n 2000 --categories chair+stool,cup,person -o set
  setpiece dataset --places all -n 20000 -o /shared/set --temporal localhost:7233`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.prepare(cmd, &job, args); err != nil {
				return err
			}
			named, err := placePrompts(places)
			if err != nil {
				return err
			}
			job.prompts, job.dir, job.options.VaryModels, set.Recipe.Quality = append(job.prompts, named...), set.ScenesDir(), true, a.render.Quality
			if err := set.Check(job.prompts); err != nil {
				return err
			}
			if job.flags.dryRun {
				return job.foretell(cmd)
			}
			scenes, err := job.run(cmd)
			if scenes.Scenes == 0 {
				return err
			}
			summary, unwritten := set.Collect(job.options.Provenance())
			if unwritten != nil {
				return unwritten
			}
			warn(cmd, summary.Warnings...)
			return errors.Join(err, printDataset(cmd.OutOrStdout(), summary, scenes, job.flags.asJSON))
		},
	}
	f := cmd.Flags()
	f.StringVarP(&set.Dir, "output", "o", "dataset", "the `folder` to write the set in")
	f.IntVarP(&set.Pictures, "pictures", "n", 100, "how many pictures the set has")
	f.StringSliceVar(&places, "places", nil, "a `list` of places to use as prompts, or all for every room")
	f.IntSliceVar(&set.Split, "split", []int{80, 10, 10}, "the `shares` of the scenes in train, val and test")
	addColumnFlag(cmd, &job.flags.column)
	job.flags.addRunFlags(cmd)
	addRecipeFlags(cmd, &set.Recipe)
	job.server.add(cmd)
	a.addLayoutFlags(cmd, "seed", "furnish")
	a.addRenderFlags(cmd, "quality", "blender", "no-gpu", "render-timeout")
	a.addModelFlags(cmd)
	a.addReviewFlags(cmd)
	a.addAssetFlags(cmd)
	return cmd
}

func addRecipeFlags(cmd *cobra.Command, r *dataset.Recipe) {
	f := newGroup("Labels")
	f.StringSliceVar((*[]string)(&r.Categories), "categories", nil, "a `list` of those to label, with their kinds; chair+stool counts stools as chairs (default: every concept)")
	f.IntVar(&r.LeastPixels, "least-pixels", r.LeastPixels, "how many pixels a thing must show to be labelled")
	f.BoolVar(&r.BOP, "bop", r.BOP, "write BOP's models and masks; =false saves two files for each label")
	addGroup(cmd, f)
	f = newGroup("Cameras and light (a range is LEAST,MOST)")
	f.IntVar(&r.Views, "views", r.Views, "pictures of each scene")
	f.IntVar(&r.Width, "width", r.Width, "a picture's width in `pixels`")
	f.IntVar(&r.Height, "height", r.Height, "a picture's height in `pixels`")
	f.Var(&r.Fill, "fill", "the subject's longest side, as a share of the picture's height")
	f.Var(&r.FOV, "fov", "the vertical field of view, in degrees")
	f.Var(&r.Pitch, "pitch", "degrees down from the camera to its subject")
	f.Var(&r.Roll, "roll", "degrees about the line of sight")
	f.Var(&r.CameraHeight, "camera-height", "metres over the ground")
	f.StringSliceVar(&r.Times, "times", r.Times, "a `list` of times of day to draw from")
	f.StringSliceVar(&r.Weathers, "weathers", r.Weathers, "a `list` of weathers to draw from")
	f.StringSliceVar(&r.Tones, "tones", r.Tones, "a `list` of tones of light to draw from")
	f.Var(&r.Exposure, "exposure", "stops from the automatic one")
	f.Float64Var(&r.Repaint, "repaint", r.Repaint, "the `chance` that a thing whose finish nobody chose gets another")
	addGroup(cmd, f)
}

// placePrompts returns a prompt for each place that is named.
func placePrompts(names []string) (list []prompts.Prompt, _ error) {
	prompt := func(name string) prompts.Prompt {
		if strings.IndexAny(name, "aeiou") == 0 {
			return prompts.Prompt{Group: "places", Text: "An " + name}
		}
		return prompts.Prompt{Group: "places", Text: "A " + name}
	}
	for _, name := range names {
		name = strings.TrimSpace(name)
		room, _ := place.Find(name)
		site, _ := place.FindSite(name)
		switch {
		case name == "all":
			for _, p := range place.All() {
				list = append(list, prompt(p.Name))
			}
		case room == nil && site == nil:
			return nil, fault.Inputf("places: %q is not known; `setpiece places` lists those that are", name)
		default:
			list = append(list, prompt(name))
		}
	}
	return list, nil
}

func printDataset(out io.Writer, s dataset.Summary, scenes batch.Summary, asJSON bool) error {
	if asJSON {
		return printJSON(out, s)
	}
	fmt.Fprintf(out, "%d of %s, with %s:", s.Made, count(s.Pictures, "picture"), count(s.Instances, "label"))
	for _, split := range s.Splits {
		fmt.Fprintf(out, " %d %s,", split.Pictures, split.Name)
	}
	fmt.Fprintf(out, " under %s\n", s.Licence.ID)
	if cmp.Or(scenes.Faulty, scenes.Failed) > 0 {
		fmt.Fprintf(out, "%s: %d faulty, %d failed, as %s tells\n", count(scenes.Scenes, "scene"), scenes.Faulty, scenes.Failed, filepath.Join(scenes.Dir, batch.GalleryFile))
	}
	for _, name := range []string{dataset.PageFile, dataset.CardFile} {
		fmt.Fprintln(out, " ", filepath.Join(s.Dir, name))
	}
	return nil
}
