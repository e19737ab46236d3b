// Package layout turns the relations of a scene graph into poses, by exact contact between the
// models' own triangles.
//
// [Solve] places one thing at a time, supports first. For each it proposes spots from all of its
// relations together, ranks them by how a person would arrange things, brings the best into
// contact, and verifies the result with the measures that also judge a finished scene. When
// something is left unmet it starts over with other choices, within a counted budget. The same
// input and seed give the same scene.
package layout
