package user

import (
	"testing"

	"setpiece/assets"
)

func TestCredits(t *testing.T) {
	model := obj(1, false, vase)
	const download = "Model Information:\r\n* title:\tBlue Vase\r\n* source:\thttps://example.com/1\r\n* author:\tAnn (https://example.com/ann)\r\n\r\n" +
		"Model License:\r\n* license type:\tCC-BY-NC-4.0 (http://creativecommons.org/licenses/by-nc/4.0/)\r\n"
	blue := assets.Credit{Title: "Blue Vase", Author: "Ann (https://example.com/ann)", License: "CC BY-NC 4.0", URL: "https://example.com/1"}
	for name, c := range map[string]struct {
		files map[string]string
		want  assets.Credit
	}{
		"a download":         {map[string]string{"8f3a/source/model.obj": model, "8f3a/license.txt": download}, blue},
		"a zipped download":  {map[string]string{"8f3a.zip": zipOf(t, map[string]string{"scene.obj": model, "license.txt": download})}, blue},
		"another's download": {map[string]string{"vase.obj": model, "scene.obj": model, "license.txt": "title: Owl\nauthor: Bo"}, assets.Credit{Title: "vase"}},
		"a pack": {
			map[string]string{"Models/OBJ format/vase.obj": model, "License.txt": "\tPots (1.0)\n\n\tCreated/distributed by Ann (www.example.com)\n\tLicense: (Creative Commons Zero, CC0)"},
			assets.Credit{Title: "vase", Author: "Ann (www.example.com)", License: "CC0 1.0", URL: "www.example.com"},
		},
		"a licence for each": {
			map[string]string{"owl.obj": model, "owl.LICENSE.md": "Made by Bo, CC0", "vase.obj": model, "vase.LICENSE.md": "Mesh by [Ann](https://example.com/1).\nCC BY-SA 3.0"},
			assets.Credit{Title: "vase", Author: "Ann (https://example.com/1)", License: "CC BY-SA 3.0", URL: "https://example.com/1"},
		},
		"a list": {
			map[string]string{"vase.obj": model, "credits.txt": "Owl by Bo [CC0] via a site\nVase by Ann [CC-BY] via a site"},
			assets.Credit{Title: "vase", Author: "Ann", License: "CC BY"},
		},
		"a list without it": {
			map[string]string{"vase.obj": model, "credits.txt": "Owl by Bo [CC0] via a site\nCat by Cy [CC-BY] via a site"},
			assets.Credit{Title: "vase", License: "see credits.txt"},
		},
		"copied from a web page": {
			map[string]string{"vase.obj": model, "LICENSE": "Created\u00a0by\u00a0Ann\nCC\u00a0BY\u2011NC–SA\u00a04.0"},
			assets.Credit{Title: "vase", Author: "Ann", License: "CC BY-NC-SA 4.0"},
		},
		"terms of its own": {map[string]string{"vase.obj": model, "LICENSE": "Copyright (c) 2020 Ann\nDo not resell."}, assets.Credit{Title: "vase", Author: "Ann", License: "see LICENSE"}},
		"extras": {
			map[string]string{"vase.gltf": gltf(`, "extras": {"title": "Blue Vase", "author": "Ann", "license": "CC-BY-4.0 (http://creativecommons.org/licenses/by/4.0/)"}`, `{"mesh": 0}`)},
			assets.Credit{Title: "Blue Vase", Author: "Ann", License: "CC BY 4.0"},
		},
		"a sidecar first": {
			map[string]string{"vase.gltf": gltf(`, "copyright": "Bo, CC0"`, `{"mesh": 0}`), "vase.gltf.json": `{"author": "Ann"}`},
			assets.Credit{Title: "vase", Author: "Ann", License: "CC0 1.0"},
		},
		"outside the folder": {map[string]string{"vase.obj": model, "../License.txt": "Created by Bo"}, assets.Credit{Title: "vase"}},
	} {
		if m, err := find(t, write(t, t.TempDir()+"/given", c.files), "", "vase"); err != nil || m.Credit != c.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, m, err, c.want)
		}
	}
}
