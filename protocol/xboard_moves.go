package protocol

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen"
)

func xboardNumbering(v *movegen.Variant) numbering {
	if v.Ranks() == 10 {
		return fromZero
	}
	return fromOne
}

func xboardPoint(v *movegen.Variant, sq movegen.Square) string {
	return xboardNumbering(v).write(v.PointName(sq))
}

// stroke is a turn as XBoard makes it. XBoard removes a piece only where the mover
// lands, so a turn that removes one elsewhere goes by way of it, in two legs.
type stroke struct {
	stops []movegen.Square // after the point that it starts from
	text  string
}

func strokeOf(p *movegen.Position, m movegen.Move) stroke {
	v := p.Variant()
	s := stroke{stops: []movegen.Square{m.To()}, text: xboardNumbering(v).write(p.BlindText(m))}
	if !carriable(v) {
		return s
	}
	p.Make(m)
	defer p.Unmake()
	for _, change := range p.Changes() {
		if via := change.Square; via != m.From() && via != m.To() {
			s.stops = []movegen.Square{via, m.To()}
			s.text = xboardPoint(v, m.From()) + xboardPoint(v, via) + "," + xboardPoint(v, via) + xboardPoint(v, m.To())
		}
	}
	return s
}

func (x *xboard) moveText(p *movegen.Position, m movegen.Move) string {
	if x.verbatim {
		return xboardNumbering(p.Variant()).write(p.BlindText(m))
	}
	return strokeOf(p, m).text
}

// parseXBoardMove takes a turn's own text, or its stroke's.
func parseXBoardMove(p *movegen.Position, text string) (movegen.Move, error) {
	m, err := xboardNumbering(p.Variant()).parse(p, text)
	if err != nil && strings.Contains(text, ",") {
		for _, m := range p.Moves() {
			if strokeOf(p, m).text == text {
				return m, nil
			}
		}
	}
	return m, err
}

// The colours of a highlight, to which XBoard gives these meanings.
const (
	markMove    = 'Y'
	markCapture = 'R'
	markLeg     = 'C' // the move goes on from here
)

// highlight marks where the piece lifted from a point may go. XBoard lifts it
// again after a first leg, so the strokes that it returns come back as before.
func highlight(p *movegen.Position, point string, before []stroke) (marks string, strokes []stroke) {
	v := p.Variant()
	for _, s := range before {
		if len(s.stops) > 1 && xboardPoint(v, s.stops[0]) == point {
			strokes = append(strokes, stroke{stops: s.stops[1:]})
		}
	}
	for _, m := range p.Moves() {
		if xboardPoint(v, m.From()) == point {
			strokes = append(strokes, strokeOf(p, m))
		}
	}
	colours := map[movegen.Square]byte{}
	for _, s := range strokes {
		switch stop := s.stops[0]; {
		case len(s.stops) > 1 || colours[stop] == markLeg:
			colours[stop] = markLeg
		case p.At(stop) != movegen.NoPiece && p.At(stop).Color() != p.Side():
			colours[stop] = markCapture
		default:
			colours[stop] = markMove
		}
	}
	return colourFEN(v, colours), strokes
}

func colourFEN(v *movegen.Variant, colours map[movegen.Square]byte) string {
	rows := make([]string, v.Ranks())
	for rank := range rows {
		blank := 0
		for file := range v.Files() {
			colour, marked := colours[movegen.Square(rank*v.Files()+file)]
			if !marked {
				blank++
			}
			if blank > 0 && (marked || file == v.Files()-1) {
				rows[rank] += strconv.Itoa(blank)
				blank = 0
			}
			if marked {
				rows[rank] += string(colour)
			}
		}
	}
	slices.Reverse(rows)
	return strings.Join(rows, "/")
}
