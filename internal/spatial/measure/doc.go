// Package measure judges a scene: whether its bodies collide, float or tip, how well each
// relation of its graph holds, and whether its room can be used.
//
// [Check] judges a finished scene. The solver builds a [World] one [Item] at a time and asks the
// same questions as it goes, so what it accepts is what Check accepts.
package measure
