// Package assets finds a 3D model for each object of a scene graph.
//
// A [Resolver] asks its sources in order, and takes the first model that one of them offers. It
// then gives the model the object's colour and material. Write a [Source] to bring in models
// from anywhere else.
package assets
