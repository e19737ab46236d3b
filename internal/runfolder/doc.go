// Package runfolder keeps a run on disk.
//
// New files are staged in a private subfolder and take the place of the old ones in one step that
// is finished by whoever opens the folder next, should it be cut short. So a folder holds one whole
// run or another, and files that Setpiece did not write are never touched.
package runfolder

// The files that every run has.
const (
	GraphFile   = "graph.json"
	SceneFile   = "scene.json"
	GLBFile     = "scene.glb"
	CreditsFile = "CREDITS.txt"
	// StatsFile holds what differs between runs that are otherwise the same: times and tokens.
	StatsFile = "run.json"
)
