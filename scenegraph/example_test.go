package scenegraph_test

import (
	"fmt"

	"setpiece/scenegraph"
)

func ExampleDecode() {
	_, err := scenegraph.Decode([]byte(`{
		"objects": [{"id": "cup", "name": "cup"}, {"id": "table", "name": "table"}],
		"relations": [{"subject": "cup", "type": "on", "target": "tabel"}]
	}`))
	fmt.Println(err)
	// Output: relations[0].target: no object "tabel"; did you mean "table"?
}
