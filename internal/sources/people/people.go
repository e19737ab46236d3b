// Package people serves jointed figures for all that is a person: from MakeHuman's data if that is
// installed, and otherwise from the plain body that is built in. It reads nothing until one is asked for.
package people

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/memo"
	"setpiece/internal/figure/body"
	"setpiece/internal/figure/dress"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/scenegraph"
)

const (
	// Name is that of the source.
	Name   = "people"
	scheme = "people:"
	// budget is the memory, in bytes, that figures are kept in.
	budget = 96 << 20
)

var credit = assets.Credit{Title: "MakeHuman base mesh, targets and rig", Author: "The MakeHuman team", License: "CC0 1.0", URL: "http://www.makehumancommunity.org"}

// A Source is the "people" source.
type Source struct {
	makeHuman func() (*body.MakeHuman, error) // nil if there is none
	rigs      *memo.Cache[person, *geom.Rig]
	standing  *memo.Cache[person, *geom.Mesh]
}

// A person is all that decides a figure.
type person struct {
	dress.Wish
	number uint64
}

// New returns the source that looks for MakeHuman's data in a folder, which may be empty or missing.
func New(folder string) *Source {
	return &Source{
		makeHuman: sync.OnceValues(func() (*body.MakeHuman, error) {
			if _, err := fs.Stat(os.DirFS(folder), body.BaseFile); folder == "" || errors.Is(err, fs.ErrNotExist) {
				return nil, nil
			}
			m, err := body.ReadMakeHuman(os.DirFS(folder))
			if err != nil {
				return nil, fault.Inputf("%s: %w; delete that folder, and run scripts/setup again", folder, err)
			}
			return m, nil
		}),
		rigs:     memo.New(budget, func(_ person, r *geom.Rig) int { return 2 * meshops.Bytes(r.Mesh) }),
		standing: memo.New(budget, func(_ person, m *geom.Mesh) int { return meshops.Bytes(m) }),
	}
}

// Name implements [assets.Source].
func (*Source) Name() string { return Name }

// Find implements [assets.Source].
func (s *Source) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	const numbers, mostTries = 10_000, 12
	kind := concept.For(req.Object.Name)
	if !kind.Has(concept.Jointed) {
		return nil, assets.ErrNotFound
	}
	doing := cmp.Or(action.Named(cmp.Or(req.Object.Stance, req.Object.Action)), &action.Entry{})
	trousers, tries := cmp.Or(action.Named(doing.Stance), doing).Trousers, 0
	for number := (37*req.Seed + uint64(crc32.ChecksumIEEE([]byte(req.Object.ID+req.Object.Action+req.Object.Stance+req.Setting)))) % numbers; ; number += 102 {
		req.Object.Asset = id(req.Object.Name, number)
		p, _ := figures{s, req.Object}.person(req.Object.Asset) // Open tells of any fault.
		if tries++; !slices.Contains(req.Avoid, req.Object.Asset) && (!trousers || tries > mostTries || !dress.Choose(p.Wish, number).Skirted()) {
			return s.Open(ctx, req)
		}
	}
}

func id(name string, number uint64) string { return fmt.Sprintf("%s%s/%d", scheme, name, number) }

func parse(asset string) (name string, number uint64, err error) {
	rest := strings.TrimPrefix(asset, scheme)
	at := strings.LastIndex(rest, "/")
	if number, err = strconv.ParseUint(rest[at+1:], 10, 32); err != nil || at < 0 || !concept.For(rest[:at]).Has(concept.Jointed) {
		return "", 0, fault.Inputf("no person %.80q; give a kind of person and a number, as in %s", asset, id("chef", 7))
	}
	return rest[:at], number, nil
}

// Open implements [assets.Opener].
func (s *Source) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	if !strings.HasPrefix(req.Object.Asset, scheme) {
		return nil, assets.ErrNotFound
	}
	f := figures{s, req.Object}
	p, err := f.person(req.Object.Asset)
	if err != nil {
		return nil, err
	}
	model := &assets.Model{ID: req.Object.Asset, Source: Name, Figures: f}
	if m, err := s.makeHuman(); err != nil {
		model.Warnings = diagnostic.List{diagnostic.Failure(err, "people are the plain built-in figure")}
	} else if m != nil {
		model.Credit = credit
	}
	model.Mesh, err = s.standing.Get(p, func() (*geom.Mesh, error) {
		rig, err := s.rig(p)
		if err != nil {
			return nil, err
		}
		return pose.AtEase(rig), nil
	})
	return model, err
}

func (s *Source) rig(p person) (*geom.Rig, error) {
	return s.rigs.Get(p, func() (*geom.Rig, error) {
		look := dress.Choose(p.Wish, p.number)
		m, _ := s.makeHuman() // Open has told of its fault
		if m == nil {
			return look.On(body.Plain(look.Build))
		}
		b, err := m.Body(look.Build)
		if err != nil {
			return nil, fault.Inputf("MakeHuman's data: %w; delete its folder, and run scripts/setup again", err)
		}
		return look.On(b)
	})
}

// figures are those of one object.
type figures struct {
	*Source
	object scenegraph.Object
}

func (f figures) person(asset string) (person, error) {
	name, number, err := parse(asset)
	kind, words := concept.For(name), []string{f.object.Description, name}
	for c := kind; c != nil; c = c.Parent() {
		words = append(words, c.Name)
	}
	doing := cmp.Or(action.Named(f.object.Action), &action.Entry{})
	return person{dress.Wish{Words: strings.Join(words, ", "), Color: f.object.Color, Height: kind.Size.Z, Asleep: doing.Asleep}, number}, err
}

// ID implements [assets.Figures].
func (f figures) ID(rank int) string {
	name, number, _ := parse(f.object.Asset) // Open has read it
	return id(action.Member(name, rank), number+uint64(rank))
}

// Rig implements [assets.Figures].
func (f figures) Rig(asset string) (*geom.Rig, error) {
	p, err := f.person(asset)
	if err != nil {
		return nil, err
	}
	return f.rig(p)
}
