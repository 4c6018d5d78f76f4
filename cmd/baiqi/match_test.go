package main

import (
	"strings"
	"testing"
)

func TestAMatchSetsTheParametersThatNoListShows(t *testing.T) {
	const line = "match -engine option.lmrbase=700 -engine -each depth=1 -maxmoves 2 -nostate -debug"
	cmd := command(t, strings.Fields(line)...)
	cmd.Dir = t.TempDir()
	if out := string(must(cmd.CombinedOutput())); !strings.Contains(out, "setoption name LMRBase value 700") || strings.Contains(out, "no option") {
		t.Error(out)
	}
}
