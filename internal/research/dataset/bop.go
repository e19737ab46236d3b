package dataset

import (
	"fmt"
	"maps"
	"path"
	"slices"
)

// The folders of BOP's masks.
const wholeMasks, visibleMasks = "mask", "mask_visib"

const bopDir = "bop"

// leastShare is how much of a thing must show for the benchmark to ask for it.
const leastShare = 0.1

// modelFolders have the same meshes. The benchmark measures errors on the second.
var modelFolders = [...]string{"models", "models_eval"}

type (
	bopCamera struct {
		K          []float64  `json:"cam_K"`
		DepthScale float64    `json:"depth_scale"`
		R          []float64  `json:"cam_R_w2c"`
		T          [3]float64 `json:"cam_t_w2c"`
	}
	bopPose struct {
		Model int        `json:"obj_id"`
		R     []float64  `json:"cam_R_m2c"`
		T     [3]float64 `json:"cam_t_m2c"`
	}
	bopInfo struct {
		Box        [4]int  `json:"bbox_obj"`
		VisibleBox [4]int  `json:"bbox_visib"`
		All        int     `json:"px_count_all"`
		Valid      int     `json:"px_count_valid"`
		Visible    int     `json:"px_count_visib"`
		Share      float64 `json:"visib_fract"`
	}
	bopTarget struct {
		Scene int `json:"scene_id"`
		Image int `json:"im_id"`
		Model int `json:"obj_id,omitempty"`
		Count int `json:"inst_count,omitempty"`
	}
)

// bop writes the scene-wise format of the BOP benchmark, in which each mesh at each scale is an object.
func (c *collection) bop() {
	ids, targets, pictures := c.bopModels(), []bopTarget{}, []bopTarget{}
	for _, t := range c.takes {
		dir := path.Join(bopDir, t.split, fmt.Sprintf("%06d", t.number))
		cameras, poses, infos := map[int]bopCamera{}, map[int][]bopPose{}, map[int][]bopInfo{}
		for i, v := range t.Views {
			w, counts := v.WorldToCamera, map[int]int{}
			cameras[i] = bopCamera{flat(v.Intrinsics), 1, slices.Concat(w[0][:3], w[1][:3], w[2][:3]), inMillimetres([3]float64{w[0][3], w[1][3], w[2][3]})}
			poses[i], infos[i] = []bopPose{}, []bopInfo{}
			c.out.link(fmt.Sprintf("%s/rgb/%06d.png", dir, i), t.source(i, pictureFile))
			c.out.link(fmt.Sprintf("%s/depth/%06d.png", dir, i), t.source(i, depthFile))
			for j, in := range v.Instances {
				shows := share(in.Visible, in.Uncropped)
				poses[i] = append(poses[i], bopPose{ids[in.Model], flat(in.Box.Rotation), inMillimetres(in.Box.Center)})
				infos[i] = append(infos[i], bopInfo{in.Uncropped.Box, in.Visible.Box, in.Uncropped.Area, in.Measured, in.Visible.Area, round(shows, digits)})
				for _, kind := range []string{wholeMasks, visibleMasks} {
					c.out.link(fmt.Sprintf("%s/%s/%06d_%06d.png", dir, kind, i, j), t.source(i, maskFile(kind, j)))
				}
				if shows >= leastShare && t.split == "test" {
					counts[ids[in.Model]]++
				}
			}
			if t.split == "test" {
				pictures = append(pictures, bopTarget{Scene: t.number, Image: i})
			}
			for _, id := range slices.Sorted(maps.Keys(counts)) {
				targets = append(targets, bopTarget{t.number, i, id, counts[id]})
			}
		}
		c.out.json(dir+"/scene_camera.json", cameras)
		c.out.json(dir+"/scene_gt.json", poses)
		c.out.json(dir+"/scene_gt_info.json", infos)
		c.out.json(dir+"/scene_gt_coco.json", c.bopCOCO(t, ids))
	}
	c.out.json(path.Join(bopDir, "test_targets_bop24.json"), pictures)
	c.out.json(path.Join(bopDir, "test_targets_bop19.json"), targets)
	c.out.put(path.Join(bopDir, "dataset_info.md"), []byte("Made with Setpiece. [The card](../"+CardFile+") has the licence and what varies.\n"))
	if len(c.takes) > 0 && len(c.takes[0].Views) > 0 { // BOP has this for a typical camera only.
		k := c.takes[0].Views[0].Intrinsics
		c.out.json(path.Join(bopDir, "camera.json"), map[string]any{
			"width": c.Recipe.Width, "height": c.Recipe.Height, "fx": k[0][0], "fy": k[1][1], "cx": k[0][2], "cy": k[1][2], "depth_scale": 1,
		})
	}
}

// bopCOCO returns a scene's labels as the benchmark's detection tasks have them: whole boxes and visible masks, by model.
func (c *collection) bopCOCO(t *take, ids map[string]int) map[string]any {
	width, height := c.Recipe.Width, c.Recipe.Height
	images, annotations, categories := []map[string]any{}, []map[string]any{}, []cocoName{}
	for i, v := range t.Views {
		images = append(images, map[string]any{"id": i, "file_name": fmt.Sprintf("rgb/%06d.png", i), "width": width, "height": height})
		for _, in := range v.Instances {
			annotations = append(annotations, map[string]any{
				"id": len(annotations) + 1, "image_id": i, "category_id": ids[in.Model], "bbox": in.Whole.Box, "area": in.Visible.Area, "iscrowd": 0,
				"segmentation": cocoMask{[2]int{height, width}, in.Visible.Runs}, "ignore": share(in.Visible, in.Uncropped) < leastShare,
			})
			if category := (cocoName{ids[in.Model], fmt.Sprint(ids[in.Model])}); !slices.Contains(categories, category) {
				categories = append(categories, category)
			}
		}
	}
	return map[string]any{"info": map[string]string{}, "licenses": []cocoName{}, "categories": categories, "images": images, "annotations": annotations}
}

// bopModels writes the models, and returns their ids. Those count from 1 in the order in which they first show.
func (c *collection) bopModels() map[string]int {
	ids, infos := map[string]int{}, map[int]map[string]any{}
	for _, t := range c.takes {
		for _, v := range t.Views {
			for _, in := range v.Instances {
				if ids[in.Model] > 0 {
					continue
				}
				id, m := len(ids)+1, t.Models[in.Model]
				ids[in.Model], infos[id] = id, map[string]any{"diameter": m.Diameter, "category": m.Category, "asset": m.Asset}
				for i, axis := range []string{"x", "y", "z"} {
					infos[id]["min_"+axis], infos[id]["size_"+axis] = -m.Size[i]/2, m.Size[i]
				}
				for _, folder := range modelFolders {
					c.out.link(fmt.Sprintf("%s/%s/obj_%06d.ply", bopDir, folder, id), path.Join(scenesDir, modelFile(in.Model)))
				}
			}
		}
	}
	for _, folder := range modelFolders {
		c.out.json(path.Join(bopDir, folder, "models_info.json"), infos)
	}
	return ids
}

func flat(m matrix) []float64 { return slices.Concat(m[0][:], m[1][:], m[2][:]) }

func inMillimetres(v [3]float64) [3]float64 {
	return rounded([3]float64{v[0] * millimetres, v[1] * millimetres, v[2] * millimetres})
}
