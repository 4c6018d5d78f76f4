package corpus

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var (
	header = Header{Game: "xiangqi", Identity: 7}
	game   = &Game{Seed: 1, Index: 2, Result: -1, FEN: "4k4/9 w", Turns: []Turn{{"h3e3", -25}, {"c3d4,d3d5", NoScore}}}
)

func readAll(file []byte) (games []*Game, err error) {
	r, err := NewReader(bytes.NewReader(file))
	for err == nil {
		var g *Game
		if g, err = r.Next(); err == nil {
			games = append(games, g)
		}
	}
	return games, err
}

func TestDamageIsNamedAndSparesWhatCameBefore(t *testing.T) {
	start, record := slices.Concat(header.Encode(), game.Encode()), game.Encode()
	flipped := slices.Clone(record)
	flipped[len(flipped)-1]++
	for want, rest := range map[string][]byte{
		"EOF":       nil,
		"torn":      record[:len(record)-1],
		"damaged":   slices.Concat(flipped, record),
		"malformed": frame([]byte("short")),
	} {
		games, err := readAll(slices.Concat(start, rest))
		if len(games) != 1 || !reflect.DeepEqual(games[0], game) || !strings.Contains(err.Error(), want) {
			t.Errorf("want one game and %q; got %v and %v", want, games, err)
		}
	}
}

// The checksum would stop nearly all of a fuzzer's inputs, so each is also tried in a sound frame.
func FuzzReader(f *testing.F) {
	f.Add(slices.Concat(header.Encode(), game.Encode()))
	f.Add(game.Encode()[frameSize:])
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, slices.Concat(header.Encode(), frame(data))} {
			games, _ := readAll(file)
			for _, g := range games {
				again, err := readAll(slices.Concat(header.Encode(), g.Encode()))
				if !errors.Is(err, io.EOF) || !reflect.DeepEqual(again, []*Game{g}) {
					t.Fatalf("%+v is written and read as %+v: %v", g, again, err)
				}
			}
		}
	})
}
