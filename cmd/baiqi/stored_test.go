package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
)

// The files in testdata/stored are as a release wrote them, and are never changed. Every later release must open them whole.

const wolves = " --variant wolves --variant-path wolves.toml "

func storedFiles(t *testing.T) string {
	dir := t.TempDir()
	for _, release := range []string{"1", "2"} {
		if err := os.CopyFS(dir, os.DirFS("testdata/stored/"+release)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestStoredDefinitions(t *testing.T) {
	dir := storedFiles(t)
	baiqi(t, dir, "perft wolves 5 --variant-path wolves.toml", "", "15622")
	baiqi(t, dir, "perft minixiangqi 3 --variant-path minixiangqi.toml", "", "6664")
}

func TestStoredWeights(t *testing.T) {
	dir := storedFiles(t)
	for _, c := range []struct{ game, file, position, score string }{
		{"wolves", "linear.bqw", "startpos moves b1b3", "456"},
		{"wolves", "network.bqw", "startpos moves b1b3", "376"},
		{"wolves", "regions.bqw", "fen sssss/sssss/sssss/5/1BBB1 w", "-518"},
		{"wolves", "regions.bqw", "fen s1s1s/1sBs1/s3s/1B1s1/3B1 b", "-121"},
		{"wolves", "regions.bqw", "fen ss3/Bs1s1/s4/2sB1/B3s w", "130"},
		{"xiangqi", "threats.bqw", "fen 3k1ab2/4a4/2n6/p8/6r2/2C6/9/1N7/R8/5K3 w", "-295"},
		{"xiangqi", "threats.bqw", "fen 2ba1a3/4k4/b5n2/8p/2r1P4/6C2/9/4B2N1/4A3R/2BAK4 b", "-621"},
		{"xiangqi", "threats.bqw", "fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b", "-47"},
	} {
		baiqi(t, dir, "--variant-path wolves.toml", "setoption name UCI_Variant value "+c.game+"\nsetoption name EvalFile value "+c.file+
			"\nposition "+c.position+"\neval\n", "Evaluation: "+c.score+" ")
	}
}

func TestADefinitionNamesItsWeights(t *testing.T) {
	dir := storedFiles(t)
	definition := "weights = \"../network.bqw\"\n" + string(must(os.ReadFile(filepath.Join(dir, "wolves.toml"))))
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "games"), 0o777), os.WriteFile(filepath.Join(dir, "games/wolves.toml"), []byte(definition), 0o666)); err != nil {
		t.Fatal(err)
	}
	const evaluate = "setoption name UCI_Variant value wolves\nposition startpos moves b1b3\neval\ngo depth 1\n"
	baiqi(t, dir, "--variant-path games", evaluate, "Evaluation: 376 ")
	if err := os.Remove(filepath.Join(dir, "network.bqw")); err != nil {
		t.Fatal(err)
	}
	baiqi(t, dir, "--variant-path games", evaluate, "network.bqw", "using the built-in weights", "bestmove ")
}

func TestStoredPolicies(t *testing.T) {
	for game, want := range map[string][]int{"xiangqi": {-592, -597, -820, -177, 34}, "zigui": {-258, -453, 240, -488, 331}} {
		p := must(movegen.Builtin().Variant(game)).Start()
		var moves []movegen.Move
		for _, text := range p.Spellings()[:len(want)] {
			moves = append(moves, must(p.Parse(text)))
		}
		weights := must(eval.Load("testdata/stored/2/" + game + "-policy.bqw"))
		if got := weights.NewEvaluator(p).AppendLogits(nil, moves); weights.Check(p.Variant()) != nil || !slices.Equal(got, want) {
			t.Errorf("%s's first moves have the logits %v, not %v", game, got, want)
		}
	}
}

// A user's weights and data for a built-in game name its identity, and follow the order of its pieces and terms.
func TestStoredShapesOfTheGames(t *testing.T) {
	shapes := must(os.ReadFile("testdata/stored/1/shapes.txt"))
	for line := range strings.Lines(string(shapes)) {
		v := must(movegen.Builtin().Variant(strings.Fields(line)[0]))
		if got := shapeOf(v); got != strings.TrimSpace(line) {
			t.Errorf("stored files are for\n%sbut the game is now\n%s", line, got)
		}
	}
}

func shapeOf(v *movegen.Variant) string {
	army := len(maps.Collect(v.Start().Pieces()))
	text := fmt.Sprintf("%s %016x %d points, army of %d: ", v.Name(), v.Identity(), v.Files()*v.Ranks(), army)
	for _, piece := range v.Pieces() {
		text += v.Look(piece).FEN
	}
	for _, term := range v.Terms() {
		text += ", " + term.Name
	}
	return text
}

func TestStoredDataAndCheckpoint(t *testing.T) {
	dir := storedFiles(t)
	baiqi(t, dir, "selfplay"+wolves+"--games 12 --out wolves.bqd", "", "12 games, 729 positions: Red won 7, Black 3")
	if out := baiqi(t, dir, "train"+wolves+"--network 32 --out network.bqw wolves.bqd", ""); !strings.HasPrefix(out, "epoch 19 of 20: loss 0.007") {
		t.Errorf("the run does not go on where it stopped:\n%s", out)
	}
}

func TestStoredCheckpointOfVersion2(t *testing.T) {
	out := baiqi(t, storedFiles(t), "train"+wolves+"--network 32,outputs=2 --epochs 60 --horizon 4 --trust-draws --out halted.bqw wolves.bqd", "")
	if !strings.HasPrefix(out, "epoch 39 of 60: loss 0.003") {
		t.Errorf("the run does not go on where it stopped:\n%s", out)
	}
}

func TestStoredLearning(t *testing.T) {
	dir := storedFiles(t)
	log := string(must(os.ReadFile(filepath.Join(dir, "lessons/log.jsonl"))))
	baiqi(t, dir, "learn"+wolves+"--dir lessons --games 4 --gate-games 2 --nodes 20 --generations 1", "", "generation 3 (linear)", "over generation 0")
	if longer := string(must(os.ReadFile(filepath.Join(dir, "lessons/log.jsonl")))); !strings.HasPrefix(longer, log) || strings.Count(longer, "\n") != 3 {
		t.Errorf("the log has not grown by a generation:\n%s", longer)
	}
}

func TestStoredTuning(t *testing.T) {
	dir := storedFiles(t)
	stored := string(must(os.ReadFile(filepath.Join(dir, "wolves.tune"))))
	baiqi(t, dir, "tune"+wolves+"--only LMRBase,LMRPV --nodes 200 --pairs 40 --state wolves.tune", "", "40 pairs", `tuning = "LMRBase=730 LMRPV=1129"`)
	if string(must(os.ReadFile(filepath.Join(dir, "wolves.tune")))) != stored {
		t.Error("a finished run was played again")
	}
}

func TestStoredScreening(t *testing.T) {
	baiqi(t, storedFiles(t), "tune"+wolves+"--try LMRBase=300,LMRPV=0 --screen --nodes 200 --pairs 40 --state screening.tune", "",
		"40 pairs", "LMRBase=300  Elo -13.0", "LMRPV=0      Elo -21.7")
}

func TestStoredMatch(t *testing.T) {
	dir := storedFiles(t)
	games := string(must(os.ReadFile(filepath.Join(dir, "match.pgn"))))
	baiqi(t, dir, "match -resume -variant liaozhai-fox -engine name=a -engine name=b option.Hash=1 -each nodes=200 -rounds 3 -maxmoves 6 -pgnout match.pgn -json",
		"", `"srand":"1","games":6,`)
	if longer := string(must(os.ReadFile(filepath.Join(dir, "match.pgn")))); !strings.HasPrefix(longer, games) || strings.Count(longer, "[Event ") != 6 {
		t.Errorf("the resumed match has not added two games to its four:\n%s", longer)
	}
}

func TestStoredRecords(t *testing.T) {
	out := baiqi(t, storedFiles(t), "analyze records.pgn --convert --notation iccs", "", "d7e6 {+2.80/3 0.002s, Draw: move limit}")
	// One game was written in five notations.
	if count := strings.Count(out, "24... E5-D3"); count != 5 {
		t.Errorf("%d games reach their last move:\n%s", count, out)
	}
}
