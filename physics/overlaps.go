package physics

// Overlaps reports whether the surfaces of a and b share a point. For a body wholly inside
// another, see [Encloses].
func Overlaps(a, b Body) bool {
	p, ok := newPair(a, b)
	return ok && p.overlaps(nodePair{})
}

func (p *pair) overlaps(at nodePair) bool {
	if p.gap2(at, tie*tie) > tie*tie {
		return false
	}
	if first, second, ok := p.open(at); ok {
		return p.overlaps(first) || p.overlaps(second)
	}
	return !p.eachFacePair(at, func(s, t triangle) bool { return !s.meets(&t) })
}
