package operation_test

import (
	"encoding/json"
	"fmt"

	"setpiece/operation"
)

func Example() {
	ops := operation.List{
		operation.Move{Things: operation.IDs("chair#2"), By: [3]float64{0.2, 0, 0}},
		operation.Paint{Things: operation.Things{{Name: "lamp", Most: operation.Left}}, Color: "red"},
	}
	data, _ := json.Marshal(ops)
	fmt.Println(string(data))
	// Output: [{"by":[0.2,0,0],"op":"move","things":["chair#2"]},{"color":"red","op":"paint","things":[{"name":"lamp","most":"left"}]}]
}
