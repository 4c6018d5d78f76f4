package protocol

import (
	"errors"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen"
)

// setPosition obeys "[position] startpos|fen FEN [moves TURN…]". If it fails there
// is no position, so that none is searched that the front end did not mean.
func (e *engine) setPosition(c command) error {
	e.current = nil
	if c.err != nil {
		return c.err
	}
	words, bare := c.args, c.name != "position"
	if bare {
		words = append([]string{c.name}, words...)
	}
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	start, err := e.parseStart(words)
	if err != nil {
		return err
	}
	if twoFields := len(words) == 3; bare || twoFields {
		e.ranks.learn(fromZero, habit) // the marks of UCI2WB
	}
	p, err := e.ranks.replay(start, moves)
	if err == nil {
		e.current = p
	}
	return err
}

func (e *engine) parseStart(words []string) (*movegen.Position, error) {
	switch {
	case len(words) == 1 && words[0] == "startpos":
		return e.variant.Start(), nil
	case len(words) > 0 && words[0] == "fen":
		return e.variant.ParseFEN(strings.Join(words[1:], " "))
	}
	return nil, errors.New("write startpos or fen FEN, then moves and the turns, if any")
}
