package layout

import (
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
)

// brokenRows tells of each object whose copies were to stand in so many rows and columns, and do not. An edit may break them.
func (p *pass) brokenRows() (broken diagnostic.List) {
	for _, k := range p.Kinds {
		if k.Rows*k.Columns != k.Copies() || k.Copies() == 1 || k.Optional || p.past != nil || p.Graph.Duplicate != "" {
			continue
		}
		copies := list.Keep(p.things, func(t *thing) bool { return t.kind == k && t.Placed() })
		if len(copies) == 0 || slices.ContainsFunc(copies, func(t *thing) bool { return t.host() != copies[0].host() }) { // they are dealt over several
			continue
		}
		lines := func(across r2.Point) (n int) {
			sorted := list.SortedBy(copies, func(t *thing) float64 { return t.Rect.Center.Dot(across) })
			for i, t := range sorted {
				if i == 0 || t.Rect.Center.Sub(sorted[i-1].Rect.Center).Dot(across) > min(t.width(), t.depth())/2 {
					n++
				}
			}
			return n
		}
		// They are lined up with the first of them, with what they are on, or with the scene.
		whole := func(right r2.Point) bool {
			rows, columns := lines(right.Ortho()), lines(right)
			return rows == k.Rows && columns == k.Columns || rows == k.Columns && columns == k.Rows
		}
		first := copies[0]
		if !whole(first.Rect.Right) && !whole(r2.Point{X: 1}) && !whole(first.footing().Rect.Right) {
			broken = append(broken, diagnostic.New(diagnostic.RowsNotKept, "%s does not stand in %d rows of %d", k.ID, k.Rows, k.Columns).
				About(k.ID).Try("ask for more room, or for fewer rows"))
		}
	}
	return broken
}
