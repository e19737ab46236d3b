package shape

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/base/suggest"
)

var statements = []string{"box", "ball", "cyl", "cone", "ring", "lathe", "tube", "rod", "slab", "blend", "hinge", "slide", "use", "paint", "part", "cut", "stain", "stick"}

type parser struct {
	tokens
	others    map[string]string
	materials map[string]material
	// recolours replace the colours of named materials, in a shape that is used by another.
	recolours map[string]material
	// bodyName replaces the name "body" there, if the outer shape has its own to take a colour.
	bodyName string
	// read counts the tokens of all texts, so that shapes that use each other cannot multiply.
	read *int
}

// A scope is what a statement takes from those around and before it.
type scope struct {
	look    look
	depth   int
	blended bool
}

func parse(text string, others map[string]string) element {
	p := parser{others: others, read: new(int)}
	return p.text(text, scope{look: look{material: plain}})
}

func (p *parser) text(text string, s scope) element {
	p.tokens, p.materials = scan(text), map[string]material{}
	if *p.read += len(p.tokens); *p.read > 2*maxText {
		fail(0, "use fewer", "the shapes that are used are too long")
	}
	e := p.block(s)
	if p.peek() == "}" {
		fail(p.line(), "remove it", "this } closes nothing")
	}
	return e
}

// block reads statements up to a closing brace or the end.
func (p *parser) block(s scope) element {
	block := element{line: p.line(), frame: identity}
	if s.depth++; s.depth > maxDepth {
		fail(p.line(), fmt.Sprintf("keep them under %d deep", maxDepth), "blocks are nested too deeply")
	}
	for p.peek() != "}" && p.peek() != "" {
		switch {
		case p.accept(";"):
			continue
		case p.accept("paint"):
			s.look.material = p.paint()
		case p.accept("part"):
			s.look.part = strings.Join(p.words(), " ")
		default:
			for _, e := range p.statement(s) {
				block.children, block.solids = append(block.children, e), block.solids+e.solids
			}
			p.limit(block.solids)
		}
		if !p.ended() {
			fail(p.line(), "end the statement before it", "%.20q is not expected here", p.peek())
		}
	}
	return block
}

func (p *parser) limit(solids int) {
	if solids > maxSolids {
		fail(p.line(), "make fewer copies", "there are over %d solids", maxSolids)
	}
}

func (p *parser) words() (list []string) {
	for !p.ended() && isName(p.peek()) {
		list = append(list, p.next())
	}
	return list
}

func isName(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789_-") == "" && word[0] >= 'a'
}

// statement reads a solid or a block with its modifiers, and returns its copies.
func (p *parser) statement(s scope) []element {
	line := p.line()
	role, ok := roles[p.peek()]
	if ok {
		p.next()
	}
	if role == cuts && !s.blended {
		fail(line, "put it and what it cuts inside blend 0 { }", "a cut is outside any blend")
	}
	if role == sticks && s.blended {
		fail(line, "move it after the blend's }", "a stick is inside a blend")
	}
	var e element
	switch word := p.next(); word {
	case "{":
		e = p.braced(s)
	case "blend":
		fillet := p.arguments("blend DISTANCE { … }", 1)[0]
		if s.blended = true; fillet < 0 || !p.accept("{") {
			fail(line, "write blend 2 { on one line", "blend needs a distance of 0 or more, and a {")
		}
		e = p.braced(s)
		e.blended, e.fillet = true, fillet
	case "hinge", "slide":
		e = p.jointed(word, s)
	case "use":
		e = p.use(s)
	default:
		solid := p.solid(word, line)
		e = element{frame: identity, solid: solid, box: solid.bounds(), look: s.look}
	}
	e.line, e.role, e.solids = line, role, max(e.solids, 1)
	return p.modify(e)
}

func (p *parser) braced(s scope) element {
	e := p.block(s)
	if !p.accept("}") {
		fail(e.line, "add a }", "this block is not closed")
	}
	return e
}

// use reads another shape's name, with _ for a space, and new colours for its materials.
func (p *parser) use(s scope) element {
	name := strings.ReplaceAll(p.next(), "_", " ")
	text, ok := p.others[name]
	if !ok {
		remedy := "build it from solids"
		if closest, ok := suggest.Closest(name, slices.Sorted(maps.Keys(p.others))); ok {
			remedy = fmt.Sprintf("did you mean %s?", strings.ReplaceAll(closest, " ", "_"))
		}
		fail(p.line(), remedy, "there is no shape %.40q to use", name)
	}
	inner := parser{others: p.others, read: p.read, recolours: map[string]material{}}
	for isName(p.peek()) && !slices.Contains(modifiers, p.peek()) && isColour(p.tokens[1].text) {
		name := p.next()
		inner.recolours[name] = p.colour()
	}
	maps.Copy(inner.recolours, p.recolours)
	if _, ok := p.materials[body]; ok || p.bodyName != "" {
		inner.bodyName = name
	}
	return inner.text(text, s)
}

// restyled returns e with the look of each of its solids changed.
func (e element) restyled(change func(*look)) element {
	change(&e.look)
	e.children = slices.Clone(e.children)
	for i, child := range e.children {
		e.children[i] = child.restyled(change)
	}
	return e
}

// paint reads what follows that word: a known name, or a colour with a name before it or not.
func (p *parser) paint() material {
	const usage = "write paint NAME #rrggbb FINISH, where the name and the finish are optional"
	name := ""
	if isName(p.peek()) {
		name = p.next()
	}
	if m, ok := p.materials[name]; ok && p.ended() {
		return m
	}
	if !isColour(p.peek()) {
		fail(p.line(), usage, "paint %.20s has no colour", name)
	}
	if slices.Contains(modifiers, name) {
		fail(p.line(), "choose another name", "%q is a word of the language", name)
	}
	m := p.colour()
	if other, ok := p.recolours[name]; ok {
		m.rgb, m.finish = other.rgb, cmp.Or(other.finish, m.finish)
	}
	if !p.ended() {
		fail(p.line(), suggest.Remedy(p.peek(), slices.Sorted(maps.Keys(finishes))), "there is no finish %.20q", p.peek())
	}
	if m.name = name; name == body {
		m.name = cmp.Or(p.bodyName, body)
	}
	if name != "" {
		p.materials[name] = m
	}
	return m
}
