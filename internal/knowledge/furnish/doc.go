// Package furnish adds to the graph of a room what its description leaves unsaid: what holds things
// up, and all that such a place has. What the user named takes the part that the place has for it.
package furnish
