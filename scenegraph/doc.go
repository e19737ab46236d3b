// Package scenegraph is the request: which objects a scene holds and how they stand to each
// other, with no positions. It reads, checks and writes graph.json.
//
// Lengths are in metres and angles in degrees. Z is up, the viewer stands towards −Y, and +X is
// to the viewer's right.
//
// A relation holds for every copy of its subject, and those are dealt evenly over the copies of
// its target: two lamps on two nightstands is one on each. A reference such as "lamp#2" names
// one copy.
package scenegraph
