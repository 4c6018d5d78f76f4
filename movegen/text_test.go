package movegen

import (
	"strings"
	"testing"
)

func TestRefusedTurnsSayWhy(t *testing.T) {
	for _, c := range []struct{ game, fen, text, cause string }{
		{"xiangqi", "", "", "is not a turn"},
		{"xiangqi", "", "h3e3,", "is not a turn"},
		{"xiangqi", "", "炮二平五", "is not a turn"},
		{"xiangqi", "", "h03e3", "not legal"},
		{"xiangqi", "", "h3p3", "not legal"},
		{"xiangqi", "", "h3e3,b3c3", "not legal"},
		{"xiangqi", "", strings.Repeat("h3e3,", 20), "too long"},
		{"xiangqi", "", "e5e6", "e5 is empty"},
		{"xiangqi", "", "h8e8", "Red is to play"},
		{"xiangqi", "3k5/9/9/9/4r4/9/9/9/R8/4K4 w", "a2a3", "Red is in check"},
		{"zigui", "7/7/7/7/7/7/7/K6 w", "a1a2", "the game is over"},
		{"zigui-hidden", "uu5/T6/7/7/7/7/7/K6 w pool:kr", "a7a8", "whose letter must follow"},
		{"zigui-hidden", "uu5/T6/7/7/7/7/7/K6 w pool:kr", "a7a8y", "not legal"},
		{"wusong", "", "c1c2", "not legal"},
		{"wusong", "", "c1c2,c2c3,e1e2,f1f2", "not legal"},
		{"wusong", "", "c1d1,d1e1,e1f1,f1g1", "not legal"}, // each would step on the next
	} {
		_, err := mustPlay(t, mustVariant(t, c.game), c.fen, "").Parse(c.text)
		expectError(t, err, c.cause)
	}
}

func TestEverySpellingNamesItsTurn(t *testing.T) {
	for game, fen := range map[string]string{"wusong": "", "liaozhai-cricket": liaozhai("d10", "DQQ8") + " w wake"} {
		p := mustPlay(t, mustVariant(t, game), fen, "")
		spellings, named := p.Spellings(), map[Move]bool{}
		for _, text := range spellings {
			m, err := p.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			named[m] = true
		}
		if turns := len(p.Moves()); len(named) != turns || len(spellings) <= turns {
			t.Errorf("%s: %d spellings name %d of %d turns", game, len(spellings), len(named), turns)
		}
	}
}

func TestAJumpIsToldFromAStepAlongADrawnLine(t *testing.T) {
	v := mustDefine(t, child("monkey-squirrel", `start = "ssssss/ssssss/6/6/2ss2/2BB2"|lines.bridge = { red = "d1-d3" }`))
	for text, want := range map[string]string{"d1d3": "3B2/2ss2/2B3 b", "d1d3xd2": "3B2/2s3/2B3 b", "c1c3": "2B3/3s2/3B2 b"} {
		if got := mustPlay(t, v, "", text).FEN(); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
