package setpiece

import "setpiece/internal/knowledge"

// UseKnowledge adds the things and words in the .toml files of some folders to those that are built
// in, in the place of any that it was given before. They hold for the whole process, so call it before
// anything else. An error gives the file and the line, and leaves all as it was.
func UseKnowledge(folders ...string) error { return knowledge.Use(folders...) }
