package dataset

import "path"

type (
	cocoFile struct {
		Info        map[string]string `json:"info"`
		Licenses    []cocoName        `json:"licenses"`
		Categories  []cocoName        `json:"categories"`
		Images      []cocoImage       `json:"images"`
		Annotations []cocoAnnotation  `json:"annotations"`
		Relations   []cocoRelation    `json:"relations"`
	}
	cocoName struct {
		ID   int    `json:"id"`
		Name string `json:"name"`
	}
	cocoImage struct {
		ID            int           `json:"id"`
		FileName      string        `json:"file_name"`
		Width         int           `json:"width"`
		Height        int           `json:"height"`
		License       int           `json:"license"`
		Scene         string        `json:"scene"`
		Prompt        string        `json:"prompt"`
		Intrinsics    matrix        `json:"intrinsics"`
		WorldToCamera [4][4]float64 `json:"world_to_camera"`
	}
	cocoAnnotation struct {
		ID           int      `json:"id"`
		ImageID      int      `json:"image_id"`
		CategoryID   int      `json:"category_id"`
		Box          [4]int   `json:"bbox"`
		Area         int      `json:"area"`
		Segmentation cocoMask `json:"segmentation"`
		IsCrowd      int      `json:"iscrowd"`
		Object       string   `json:"object"`
		Asset        string   `json:"asset"`
		Occluded     float64  `json:"occluded"`
		Truncated    float64  `json:"truncated"`
		Box3D        box3D    `json:"box3d"`
	}
	cocoMask struct {
		Size   [2]int `json:"size"`
		Counts string `json:"counts"`
	}
	cocoRelation struct {
		ImageID int    `json:"image_id"`
		Subject int    `json:"subject"`
		Type    string `json:"type"`
		Target  int    `json:"target"`
	}
)

// coco writes two files for each split, with the same ids: one of what is visible, and one of whole things.
func (c *collection) coco() {
	for prefix, choose := range map[string]func(instance) region{
		"instances": func(in instance) region { return in.Visible },
		"amodal":    func(in instance) region { return in.Whole },
	} {
		files := map[string]*cocoFile{}
		for _, split := range splitNames {
			files[split] = &cocoFile{
				Info: map[string]string{"description": "Made with Setpiece", "version": c.Provenance.Program}, Licenses: []cocoName{{1, "See " + CardFile}},
				Categories: []cocoName{}, Images: []cocoImage{}, Annotations: []cocoAnnotation{}, Relations: []cocoRelation{},
			}
			for i, category := range c.Categories {
				files[split].Categories = append(files[split].Categories, cocoName{i + 1, category.Name})
			}
		}
		last := 0
		for _, t := range c.takes {
			for i := range t.Views {
				last = c.addToCOCO(files[t.split], t, i, last, choose)
			}
		}
		for split, file := range files {
			c.out.json(path.Join("annotations", prefix+"_"+split+".json"), file)
		}
	}
}

// addToCOCO adds a picture, whose annotations have the ids after last, and returns the last of those.
func (c *collection) addToCOCO(f *cocoFile, t *take, view, last int, choose func(instance) region) int {
	const shareDigits = 4
	r, v, ids := c.Recipe, t.Views[view], map[string]int{}
	image := t.number*r.Views + view + 1
	f.Images = append(f.Images, cocoImage{image, path.Base(t.file(imagesDir, view)), r.Width, r.Height, 1, t.Name, t.Text, v.Intrinsics, v.WorldToCamera})
	for _, in := range v.Instances {
		last++
		ids[in.ID] = last
		pixels := choose(in)
		f.Annotations = append(f.Annotations, cocoAnnotation{
			ID: last, ImageID: image, CategoryID: c.class[in.Category] + 1, Box: pixels.Box, Area: pixels.Area,
			Segmentation: cocoMask{[2]int{r.Height, r.Width}, pixels.Runs}, Object: in.ID, Asset: in.Asset, Box3D: in.Box,
			Occluded: round(1-share(in.Visible, in.Whole), shareDigits), Truncated: round(1-share(in.Whole, in.Uncropped), shareDigits),
		})
	}
	for _, l := range t.Links {
		if ids[l.Subject] > 0 && ids[l.Target] > 0 {
			f.Relations = append(f.Relations, cocoRelation{image, ids[l.Subject], l.Type, ids[l.Target]})
		}
	}
	return last
}

func share(part, whole region) float64 { return float64(part.Area) / float64(whole.Area) }
