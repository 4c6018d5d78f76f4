package journal

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/referee"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func someGames() (games []Game) {
	for number := 1; number <= 3; number++ {
		pgn := fmt.Sprintf("[Event \"x\"]\n[GameNumber \"%d\"]\n\n1. H2-E2 1-0\n\n", number)
		games = append(games, Game{Number: number, Black: 1, Verdict: referee.Verdict{Result: referee.RedWins}, PGN: pgn})
	}
	return games
}

func wholeJournal(t testing.TB) []byte {
	path := filepath.Join(t.TempDir(), "state")
	j, err := Open(path)
	check(t, err)
	check(t, j.Begin(Run{Settings: []byte("{}")}))
	check(t, j.Add(someGames()...))
	check(t, j.Close())
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func TestJournalCutAnywhereGoesOn(t *testing.T) {
	whole, path := wholeJournal(t), filepath.Join(t.TempDir(), "state")
	for size := bytes.Index(whole, []byte(`{"game"`)); size <= len(whole); size += 7 {
		check(t, os.WriteFile(path, whole[:size], 0o666))
		j, err := Open(path)
		check(t, err)
		if want := bytes.Count(whole[:size], []byte("\n")) - 2; len(j.Games) != want {
			t.Fatalf("%d bytes have %d games, want %d", size, len(j.Games), want)
		}
		check(t, j.Add(someGames()[len(j.Games):]...))
		check(t, j.Close())
		if got, _ := os.ReadFile(path); !bytes.Equal(got, whole) {
			t.Fatalf("from %d bytes it became:\n%s", size, got)
		}
	}
}

func TestPGNCutAnywhereIsMended(t *testing.T) {
	const older = "[Event \"older\"]\n\n*\n\n"
	games, path := someGames(), filepath.Join(t.TempDir(), "a.pgn")
	whole := older + games[0].PGN + games[1].PGN + games[2].PGN
	for size := len(older); size <= len(whole); size++ {
		check(t, os.WriteFile(path, []byte(whole[:size]), 0o666))
		p, err := PGN.Open(path)
		check(t, err)
		check(t, p.Mend(games))
		check(t, p.Close())
		if got, _ := os.ReadFile(path); string(got) != whole {
			t.Fatalf("from %d bytes it became:\n%s", size, got)
		}
	}
}

func TestDamageCostsOnlyItsLine(t *testing.T) {
	whole := wholeJournal(t)
	for at := range whole {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 1 << (at % 8)
		got, err := parse(bytes.NewReader(damaged), "state")
		check(t, err)
		least := 2
		if whole[at] == '\n' {
			least = 1 // two lines have become one
		}
		if len(got.Games) < least || len(got.Games) < 3 && len(got.Damage) == 0 && at < len(whole)-1 {
			t.Errorf("byte %d: %d games are left, and the damage is %v", at, len(got.Games), got.Damage)
		}
		for _, game := range got.Games {
			if !slices.Contains(someGames(), game) {
				t.Errorf("byte %d: %+v was never played", at, game)
			}
		}
	}
}

func TestFilesCutInTheirFirstLineAreRecognized(t *testing.T) {
	whole, pgn := wholeJournal(t), someGames()[0].PGN
	for size := 1; size < 30; size++ {
		if got, err := parse(bytes.NewReader(whole[:size]), "state"); err != nil || got.size != 0 || !PGN.Recognizes([]byte(pgn[:size])) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state")
	for content, want := range map[string]string{
		"precious":                       "not the state",
		"precious\n" + `{"run":{"args":`: "not the state",
		`{"format":"baiqi match","version":2}` + "\n": "version 2",
	} {
		check(t, os.WriteFile(path, []byte(content), 0o666))
		_, err := Open(path)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("got %v, want %q and the file unchanged", err, want)
		}
	}
	check(t, os.Remove(path))
	first, err := Open(path)
	check(t, err)
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "another match") {
		t.Errorf("a journal in use was opened again: %v", err)
	}
	check(t, first.Close())
}

func FuzzParse(f *testing.F) {
	f.Add(wholeJournal(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := parse(bytes.NewReader(data), "state")
		if err != nil {
			return
		}
		if kept, err := parse(bytes.NewReader(data[:first.size]), "state"); err != nil || !slices.Equal(kept.Games, first.Games) {
			t.Errorf("cutting it to its whole lines changes its games: %v", err)
		}
	})
}
