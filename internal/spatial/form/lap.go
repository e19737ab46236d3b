package form

import "math"

// Lap returns the height at which a figure that was modelled sitting, with its feet down before
// it, needs a seat. It reports false for any other form.
func (f *Form) Lap() (height float64, sits bool) {
	size := f.Box.Size()
	if size.Y < 0.4*size.Z || size.Y > size.Z {
		return 0, false
	}
	c := f.columns()
	height = math.Inf(1)
	for cell, spans := range c.spans {
		if rear := c.center(cell).Y > f.Box.Max.Y-0.35*size.Y; rear && len(spans) > 0 {
			height = min(height, spans[0].lo-f.Box.Min.Z)
		}
	}
	return height, height > 0.2*size.Z && height < 0.5*size.Z
}
