package setpiece_test

import (
	"context"
	"fmt"
	"log"

	"setpiece"
)

func ExampleCompose() {
	result, err := setpiece.Compose(context.Background(), "A mug on a table", setpiece.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.OK(), result.Scene.Object("mug").RestingOn)
	// Output: true [table]
}
