package setpiece

import (
	"go/types"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

// rows is the order of the packages, from the top. A name covers the packages below it that have no
// row of their own, and "internal/" is left out. A package imports only from rows below its own,
// and from under its own name.
var rows = []string{
	"cmd scripts addon python",
	"research mcp studio",
	"research/batch workspace",
	".",
	"picture/report ai/vision format/export edit",
	"layout supervisor picture/pictures picture/views format/importer",
	"blender knowledge/furnish knowledge/cast spatial/framing",
	"spatial/measure runfolder language sources",
	"spatial/site spatial/lighting",
	"scene operation spatial/form",
	"assets figure mesh/convex",
	"knowledge/place mesh/paint format/meshfile",
	"scenegraph physics format/meshcache format/gltfio picture/raster mesh/splat mesh/shape",
	"ai spatial mesh format/ply",
	"knowledge format",
	"geom base diagnostic",
}

var loadPackages = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax}, "./...")
})

func ourPackages(t *testing.T) []*packages.Package {
	all, err := loadPackages()
	if err != nil || packages.PrintErrors(all) > 0 || len(all) < len(rows) {
		t.Fatalf("loaded %d packages: %v", len(all), err)
	}
	return all
}

// folder returns the name by which rows knows a package, or nothing for another module's.
func folder(path string) string {
	if path == "setpiece" {
		return "."
	}
	name, ours := strings.CutPrefix(path, "setpiece/")
	if !ours {
		return ""
	}
	name = strings.TrimPrefix(name, "internal/")
	for rowOf(name) < 0 && strings.Contains(name, "/") {
		name = name[:strings.LastIndex(name, "/")]
	}
	return name
}

func rowOf(name string) int {
	return slices.IndexFunc(rows, func(row string) bool { return slices.Contains(strings.Fields(row), name) })
}

func TestPackagesImportOnlyFromRowsBelow(t *testing.T) {
	for _, p := range ourPackages(t) {
		own := folder(p.PkgPath)
		if rowOf(own) < 0 {
			t.Errorf("%s is in no row", p.PkgPath)
		}
		for path := range p.Imports {
			other := folder(path)
			if other != "" && other != own && rowOf(other) <= rowOf(own) {
				t.Errorf("%s imports %s, which is not below it", p.PkgPath, path)
			}
			if own == "layout" && (other == "ai" || other == "blender") {
				t.Errorf("layout knows %s", other)
			}
		}
	}
}

func TestOnlyTheCommandReadsSettingsFromTheEnvironment(t *testing.T) {
	for _, p := range ourPackages(t) {
		// Blender is looked for where the system says that programs are installed.
		if own := folder(p.PkgPath); own == "cmd" || own == "scripts" || own == "blender" {
			continue
		}
		for use, object := range p.TypesInfo.Uses {
			if f, ok := object.(*types.Func); ok && slices.Contains([]string{"os.Getenv", "os.LookupEnv", "os.Exit", "fmt.Println", "fmt.Printf"}, f.FullName()) {
				t.Errorf("%s calls %s", p.Fset.Position(use.Pos()), f.FullName())
			}
		}
	}
}

func TestNoPublicSignatureNamesAnInternalType(t *testing.T) {
	for _, p := range ourPackages(t) {
		if strings.Contains(p.PkgPath, "internal") || p.Name == "main" {
			continue
		}
		check := func(o types.Object) {
			if text := o.Type().String(); o.Exported() && (strings.Contains(text, "/internal/") || strings.Contains(text, "go-openai")) {
				t.Errorf("%s: %s is %s", p.PkgPath, o.Name(), text)
			}
		}
		for _, name := range p.Types.Scope().Names() {
			o := p.Types.Scope().Lookup(name)
			check(o)
			if named, ok := o.Type().(*types.Named); ok && o.Exported() {
				for method := range named.Methods() {
					check(method)
				}
				if fields, ok := named.Underlying().(*types.Struct); ok {
					for field := range fields.Fields() {
						check(field)
					}
				}
			}
		}
	}
}
