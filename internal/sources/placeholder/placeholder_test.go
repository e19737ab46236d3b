package placeholder

import (
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/meshops"
	"setpiece/scenegraph"
)

func TestABoxHasItsClassSizeAndALidUnlessSomethingGoesInIt(t *testing.T) {
	source := Source{Cache: meshcache.New("")}
	for need, want := range map[scenegraph.RelationType]int{scenegraph.On: 12, scenegraph.In: 10} {
		o := scenegraph.Object{Name: "zorb's\n$(core)", Size: scenegraph.Large}
		m, err := source.Find(t.Context(), assets.Request{Object: o, Needs: []scenegraph.RelationType{need}})
		if err != nil || m.Mesh.TriangleCount() != want || m.Mesh.Bounds().Size() != meshops.Even(3) || m.Mesh.Bounds().Min.Z != 0 {
			t.Fatalf("%s: got %+v, %v", need, m, err)
		}
		if !strings.Contains(m.Warnings[0].Remedy, `--name 'zorb'\''s $(core)'`) {
			t.Errorf("the command is not safe to paste: %s", m.Warnings[0])
		}
		o.Name, o.Asset = "another", m.ID
		if pinned, err := source.Open(t.Context(), assets.Request{Object: o, Needs: []scenegraph.RelationType{need}}); err != nil || pinned.Mesh != m.Mesh {
			t.Errorf("%s: pinned, it is another box: %v", need, err)
		}
	}
}
