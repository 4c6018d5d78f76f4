package movegen

import (
	"slices"
	"strings"
	"testing"
)

// Stored networks depend on these numbers.
const preyNow, preyNext, posts, forks, guarded, safeLiberties, besiegers, territory, regionKinds = 0, 1, 2, 3, 4, 5, 6, 7, 8

func regionsOf(p *Position, side Color) (regions [regionKinds]uint64) {
	for _, r := range p.Regions(nil) {
		if Color(r.Kind%2) == side {
			regions[r.Kind/2] = r.Points
		}
	}
	return regions
}

func TestRegionsKeepTheirNumbers(t *testing.T) {
	v := mustVariant(t, "langchiwa")
	got := regionsOf(mustPlay(t, v, "ssssss/ssssss/ssssss/1s1s1s/3s2/sB1s2 w", ""), Red)
	for kind, want := range [regionKinds]string{
		preyNow: "d1 b3", preyNext: "a1 d2", posts: "c1 b2", forks: "", guarded: "", safeLiberties: "", besiegers: "a1",
		territory: "c1 a2 b2 c2 a3 c3",
	} {
		var names []string
		for sq := range Square(36) {
			if got[kind]>>sq&1 != 0 {
				names = append(names, v.PointName(sq))
			}
		}
		if !slices.Equal(names, strings.Fields(want)) {
			t.Errorf("kind %d: got %v, want %q", kind, names, want)
		}
	}
	if all, located := v.RegionKinds(); all != 2*regionKinds || located != 2*territory {
		t.Errorf("%d kinds, of which %d are located", all, located)
	}
}

// victims returns the pieces that the side to play can capture, from any point or from one.
func victims(p *Position, from Square, anywhere bool) (set uint64) {
	side := p.Side()
	for _, m := range p.Generate(Captures, nil) {
		if !anywhere && m.From() != from {
			continue
		}
		p.Make(m)
		for _, c := range p.Changes() {
			if c.Old != NoPiece && c.Old.Color() != side {
				set |= 1 << c.Square
			}
		}
		p.Unmake()
	}
	return set
}

func TestThreatsAreThoseThatMovesMake(t *testing.T) {
	for _, name := range Builtin().Names() {
		v, threats := mustVariant(t, name), 0
		if all, _ := v.RegionKinds(); all == 0 {
			continue
		}
		eachRandomPosition(v, func(p *Position) {
			var next, steps, doubles uint64
			now, got := victims(p, 0, true), regionsOf(p, p.Side())
			for _, m := range p.Generate(Quiets, nil) {
				p.Make(m)
				passed := p.MakeNullMove()
				if passed {
					if hit := victims(p, m.To(), false); hit != 0 {
						next, steps, doubles = next|hit, steps|1<<m.To(), doubles|min(1, hit&(hit-1))<<m.To()
					}
					p.Unmake()
				}
				if p.Unmake(); !passed { // a check, or the end
					return
				}
			}
			if got[preyNow] != now || got[preyNext] != next&^now || got[posts] != steps || doubles&^got[forks] != 0 || got[forks]&^steps != 0 {
				t.Fatalf("%s, %s: got %x, want %x", name, p.FEN(), got[:guarded], []uint64{now, next &^ now, steps, doubles})
			}
			threats += int(min(1, next))
		})
		if threats == 0 {
			t.Errorf("%s: no position had a threat", name)
		}
	}
}
