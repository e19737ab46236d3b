package diagnostic_test

import (
	"fmt"

	"setpiece/diagnostic"
)

func ExampleList_Shortfalls() {
	all := diagnostic.List{
		diagnostic.New(diagnostic.Mood, "%q changes nothing", "timeless"),
		diagnostic.New(diagnostic.Placeholder, "there is no model of a %s", "gargoyle").Try("add one with `setpiece assets add`").About("gargoyle"),
	}
	for _, d := range all.Shortfalls() {
		fmt.Println(d.Code, "-", d)
	}
	// Output: placeholder - there is no model of a gargoyle; add one with `setpiece assets add`
}
