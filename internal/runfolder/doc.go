// Package runfolder keeps a run on disk, and loses nothing that was ever in it.
//
// New files are staged in a private subfolder and take the place of the old ones in one step that
// is finished by whoever opens the folder next, should it be cut short. So a folder holds one whole
// version of its run or another. The others lie in [History]. Each version records the files that
// Setpiece wrote, and a file that has been changed since is moved to [Kept] and never overwritten.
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

// The subfolders of a run.
const (
	// History holds the versions other than the current one, each a whole run under its number.
	History = "history"
	// Kept holds, in numbered folders, files that were changed from outside and had to make way.
	Kept = "kept"
	// Exports holds a folder for each format.
	Exports = "export"
	// Unrendered holds a run whose pictures failed, when this folder has an earlier one.
	Unrendered = "unrendered"
)

// The private subfolder, and what it holds.
const (
	private    = ".setpiece"
	lockFile   = private + "/lock"
	recordFile = private + "/version.json"
	staging    = private + "/staging"  // files that are being written
	incoming   = private + "/incoming" // files that are complete, and on their way into the run
)
