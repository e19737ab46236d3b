package body

import (
	_ "embed"
	"math"
	"sync"

	"github.com/golang/geo/r3"
	"github.com/pelletier/go-toml/v2"

	"setpiece/geom"
	"setpiece/internal/figure"
)

//go:embed plain.toml
var plainText []byte

var plain = sync.OnceValue(func() (d struct {
	Trunk, Head, Neck, Nose, Ear, Fingers [][4]float64
	Arm, Leg, Palm, Finger                [][2]float64
	Spine, Side                           [][3]float64
	Eye, Mouth                            [3]float64
},
) {
	if err := toml.Unmarshal(plainText, &d); err != nil {
		panic(err) // any test finds it
	}
	return d
})

func point(v [3]float64) r3.Vector { return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }

// Plain returns the built-in body, of some build.
func Plain(build Build) *Body {
	d := plain()
	b := &Body{Eye: point(d.Eye), Mouth: point(d.Mouth), EyeRadius: 1.3}
	for bone, at := range d.Spine {
		b.Joints[bone] = point(at)
	}
	b.Suit = column(d.Trunk, 24, 0, b.alongSpine)
	onHead := func(float64) geom.Binding { return geom.BoundTo(figure.Head) }
	b.Skin = column(d.Head, 28, 0, onHead)
	b.Skin.Add(column(d.Nose, 8, 0, onHead))
	b.Skin.Add(column(d.Neck, 14, 0, b.alongSpine))
	for _, side := range figure.Sides {
		for bone, at := range d.Side {
			b.Joints[side.Bone(bone)] = point([3]float64{side.Sign() * at[0], at[1], at[2]})
		}
		b.Skin.Add(column(d.Ear, 8, side.Sign()*d.Head[4][1], onHead))
		b.Suit.Add(b.limb(d.Arm, 14, side.Bone(figure.Arm)))
		b.Suit.Add(b.limb(d.Leg, 16, side.Bone(figure.Thigh)))
		b.Skin.Add(b.hand(side))
	}
	b.Skin.Add(b.Suit)
	b.shape(build)
	return b.stand(build.Height)
}

// shape gives the built-in body the proportions of a build.
func (b *Body) shape(build Build) {
	neck, woman := b.Joints[figure.Neck], 0.0
	if build.Female {
		woman = 1 - build.youth()
	}
	head := 1 + 0.25*build.youth()
	place := func(p r3.Vector, trunk float64) r3.Vector {
		if p.Z > neck.Z {
			return neck.Add(p.Sub(neck).Mul(1 + (head-1)*figure.Ease(p.Z, neck.Z, neck.Z+4)))
		}
		belly, bust := 1-figure.Ease(math.Abs(p.Z-105), 0, 35), 1-figure.Ease(math.Abs(p.Z-125), 0, 11)
		p.X *= 1 + woman*(0.05-0.13*figure.Ease(p.Z, 90, 106)) + 0.2*build.Weight*belly*trunk
		p.Y *= 1 + trunk*(0.3*build.Weight*belly+0.22*woman*bust*figure.Ease(p.Y, 0, -8))
		return p
	}
	move := func(p Point) r3.Vector { return place(p.At, 1-figure.Share(p.Binding, figure.OfArm)) }
	b.Skin, b.Suit, b.Eye, b.Mouth, b.EyeRadius = b.Skin.Moved(move), b.Suit.Moved(move), place(b.Eye, 0), place(b.Mouth, 0), head*b.EyeRadius
	for bone, at := range b.Joints {
		b.Joints[bone] = place(at, 0)
	}
}

// alongSpine binds a point of the trunk by its height.
func (b *Body) alongSpine(z float64) geom.Binding {
	const blend = 5 // centimetres on either side of a joint
	binding := geom.BoundTo(figure.Pelvis)
	for bone := figure.Loins; bone <= figure.Head; bone++ {
		binding = binding.Mix(geom.BoundTo(bone), figure.Ease(z, b.Joints[bone].Z-blend, b.Joints[bone].Z+blend))
	}
	return binding
}

// column lofts level sections about a line at some x.
func column(sections [][4]float64, around int, x float64, bind func(z float64) geom.Binding) Surface {
	return Loft(len(sections), around, func(ring, k int) (r3.Vector, geom.Binding) {
		s := sections[ring]
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(around))
		return r3.Vector{X: x + s[1]*cos, Y: (s[2]+s[3])/2 + (s[3]-s[2])/2*sin, Z: s[0]}, bind(s[0])
	})
}

// limb lofts round sections along three bones, from the first.
func (b *Body) limb(sections [][2]float64, around, first int) Surface {
	const blend = 0.15 // of a bone, on either side of a joint
	j := b.Joints[first:]
	return Loft(len(sections), around, func(ring, k int) (r3.Vector, geom.Binding) {
		t, radius := sections[ring][0], sections[ring][1]
		bone := max(0, min(1, int(t)))
		binding := geom.BoundTo(first).Mix(geom.BoundTo(first+1), figure.Ease(t, 1-blend, 1+blend)).Mix(geom.BoundTo(first+2), figure.Ease(t, 2-blend, 2+blend))
		axis := j[2].Sub(j[0]).Normalize()
		out := geom.AxisAngle(axis, -2*math.Pi*float64(k)/float64(around)).Apply(axis.Ortho())
		return figure.Lerp(j[bone], j[bone+1], t-float64(bone)).Add(out.Mul(radius)), binding
	})
}

// hand sets the joints of a side's fingers, and returns its hand.
func (b *Body) hand(side figure.Side) Surface {
	const flatness, around = 0.42, 12
	d, wrist := plain(), b.Joints[side.Bone(figure.Hand)]
	along := wrist.Sub(b.Joints[side.Bone(figure.Forearm)]).Normalize()
	palm := along.Cross(r3.Vector{Y: -side.Sign()}).Normalize()
	thumb := palm.Cross(along).Mul(side.Sign())
	s := Loft(len(d.Palm), around, func(ring, k int) (r3.Vector, geom.Binding) {
		t, radius := d.Palm[ring][0], d.Palm[ring][1]
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / around)
		at := wrist.Add(along.Mul(t * d.Fingers[1][0])).Add(palm.Mul(cos * min(radius, flatness*radius+1-t))).Add(palm.Cross(along).Mul(sin * radius))
		return at, geom.BoundTo(side.Bone(figure.Hand))
	})
	for finger, f := range d.Fingers {
		step := along.Add(thumb.Mul(f[3])).Normalize().Mul(f[2] / figure.Phalanges)
		for phalanx := range figure.Phalanges {
			b.Joints[side.Finger(finger, phalanx)] = wrist.Add(along.Mul(f[0])).Add(thumb.Mul(f[1])).Add(step.Mul(float64(phalanx)))
		}
		s.Add(b.limb(d.Finger, 6, side.Finger(finger, 0)))
	}
	return s
}
