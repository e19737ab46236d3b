// Package operation lists the changes that can be made to a scene, as typed values with JSON forms.
//
// An edit in words, a language model, an assistant and a Go caller all produce a [List], and
// setpiece.Apply carries it out. Lengths are in metres and angles in degrees. Left, right, front and
// back are the viewer's: x runs to the right, y away and z up.
package operation
