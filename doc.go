// Package setpiece turns a description into a 3D scene in which every object is there, sits where
// the words say, and would stay there under gravity.
//
// [Compose] runs every stage: it reads the text into a scene graph, finds a model for each object,
// places the models by exact contact, reviews the result, and on request writes and renders a run
// folder. [ComposeGraph] starts from a graph, and [Parse] stops at one. The zero [Options] need no
// key, no network and no Blender.
//
// The package never prints and never reads the environment.
package setpiece
