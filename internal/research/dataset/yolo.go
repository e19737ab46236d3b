package dataset

import (
	"fmt"
	"strings"
)

// yolo writes the visible boxes beside the pictures, as Ultralytics reads them.
func (c *collection) yolo() {
	width, height := float64(c.Recipe.Width), float64(c.Recipe.Height)
	for _, t := range c.takes {
		for i, v := range t.Views {
			var lines []byte
			for _, in := range v.Instances {
				b := in.Visible.Box
				x, y, w, h := float64(b[0])/width, float64(b[1])/height, float64(b[2])/width, float64(b[3])/height
				lines = fmt.Appendf(lines, "%d %.6f %.6f %.6f %.6f\n", c.class[in.Category], x+w/2, y+h/2, w, h)
			}
			c.out.put(strings.TrimSuffix(t.file("labels", i), ".png")+".txt", lines)
		}
	}
	var yaml []byte
	for _, split := range c.Splits {
		if split.Pictures > 0 {
			yaml = fmt.Appendf(yaml, "%s: %s/%[1]s\n", split.Name, imagesDir)
		}
	}
	yaml = append(yaml, "names:\n"...)
	for i, category := range c.Categories {
		yaml = fmt.Appendf(yaml, "  %d: %q\n", i, category.Name)
	}
	c.out.put("data.yaml", yaml)
}
