// Package physics answers questions about contact between rigid bodies, exactly, on their
// triangles: [Overlaps], [Distance], [Sweep], [Contacts], [Raycast] and [Encloses]. On those it
// builds statics: [Balanced] says whether contacts can hold a body, [Settle] lets one
// slide and tip until they do, and [GivingWay] judges an assembly of many.
//
// A body is a soup of triangles. It may be open, cut itself or fall into loose pieces, and
// only Encloses looks at which way a triangle faces. Queries are deterministic and safe for
// concurrent use.
package physics

// Slop is the widest gap, and the deepest overlap, in metres, that counts as touching: too
// thin to see under a mug.
const Slop = 0.001

// Skin is the gap that is left between bodies brought into contact. It keeps the direction of
// a contact defined, and survives the rounding of a scene to 32-bit floats.
const Skin = Slop / 5

// Friction is the coefficient of a shape that was given none: dry wood on wood or stone. Between two bodies the lesser holds.
const Friction = 0.5
