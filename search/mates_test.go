package search

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/internal/dialect"
	"github.com/baiqi-engine/baiqi/internal/publicdata"
	"github.com/baiqi-engine/baiqi/movegen"
)

// mirrorImage returns a xiangqi position with its files reversed.
func mirrorImage(t *testing.T, p *movegen.Position) *movegen.Position {
	t.Helper()
	board, rest, _ := strings.Cut(p.FEN(), " ")
	ranks := strings.Split(board, "/")
	for i, rank := range ranks {
		ranks[i] = ""
		for _, letter := range rank {
			ranks[i] = string(letter) + ranks[i]
		}
	}
	return position(t, "xiangqi", strings.Join(ranks, "/")+" "+rest, "")
}

var mirrorFiles = strings.NewReplacer("a", "i", "b", "h", "c", "g", "d", "f", "f", "d", "g", "c", "h", "b", "i", "a")

func TestPublicMates(t *testing.T) {
	skipIfShort(t)
	e, tried := newEngine(t, AlphaBeta, smallHash), 0
	for _, fields := range publicdata.Positions(t, "mates.tsv") {
		if fields[3] != "exact" {
			continue
		}
		// A limit of time that is never reached must change nothing.
		limits := Limits{Nodes: 200_000, MoveTime: time.Hour}
		if fields[1] == "1" || fields[1] == "2" {
			limits.Nodes = 20_000
		}
		original := position(t, "xiangqi", fields[0], "")
		for p, want := range map[*movegen.Position]string{original: fields[2], mirrorImage(t, original): mirrorFiles.Replace(fields[2])} {
			e.Clear()
			report := mustSearch(t, e, p, limits)
			moves, _ := report.Lines[0].Score.Mate()
			if best := dialect.ToZero(p.Text(report.Best())); strconv.Itoa(moves) != fields[1] || !strings.Contains(want, best) {
				t.Errorf("%s: mate in %d by %s at depth %d, want %s by %s", p.FEN(), moves, best, report.Depth, fields[1], want)
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("the file has no exact mate")
	}
}

func TestMatesThatPruningHides(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		fen   string
		nodes uint64
		moves int
	}{
		{"3k1aRC1/4a4/9/p8/1c6p/4n4/P5N1P/6r2/4K4/3A1AB2 b", 20_000, 2},
		{"5k3/3P5/3a1a3/9/9/9/p3r3p/C6R1/5K3/9 w", 1_000_000, 6},
		{"2b1R1Nr1/1Nr2k3/9/C2R1P1n1/2bCp1P2/5pc2/9/5n3/2p1p4/3K5 w", 500_000, 11},
		{"2b1kabn1/4aR3/3R2N2/4p1p2/5P3/4P4/3N2Pr1/4C1n2/3pAr3/4K3c w", 5_000_000, 22},
	} {
		p := position(t, "xiangqi", c.fen, "")
		score := mustSearch(t, newEngine(t, AlphaBeta, nil), p, Limits{Nodes: c.nodes, Mate: c.moves}).Lines[0].Score
		if moves, _ := score.Mate(); moves < 1 || moves > c.moves {
			t.Errorf("%s scores %d, want a mate in %d", c.fen, score, c.moves)
		}
	}
}

func TestACycleThatCanBeLeftIsNoMate(t *testing.T) {
	p := position(t, "xiangqi", "3aka3/4n4/9/9/9/9/9/7C1/7r1/3AK4 w", "")
	score := mustSearch(t, newEngine(t, AlphaBeta, nil), p, Limits{Nodes: 400_000}).Lines[0].Score
	if _, isMate := score.Mate(); isMate {
		t.Errorf("the score is the mate %d", score)
	}
}

func TestAMateThatComesTooLateIsNone(t *testing.T) {
	e := newEngine(t, AlphaBeta, nil)
	// One engine takes both, so that what its tables know of the first could mislead it in the second.
	for _, c := range []struct {
		clock  string
		isMate bool
	}{{"117", true}, {"118", false}} {
		p := position(t, "xiangqi", "4k4/9/9/9/9/9/9/9/RR7/3K5 w - - "+c.clock+" 90", "")
		score := mustSearch(t, e, p, Limits{Nodes: 50_000}).Lines[0].Score
		if _, isMate := score.Mate(); isMate != c.isMate {
			t.Errorf("with a halfmove clock of %s the score is %d", c.clock, score)
		}
	}
}

// playOut has an engine that has just claimed a mate deliver it, against a defender with more nodes.
func playOut(t *testing.T, attacker, defender *Engine, p *movegen.Position, moves int, nodes uint64) {
	t.Helper()
	fen, side := p.FEN(), p.Side()
	for ply := 0; ply < 2*moves && !p.Result().Over(); ply++ {
		if p.Side() == side {
			p.Make(mustSearch(t, attacker, p, Limits{Nodes: nodes}).Best())
		} else {
			p.Make(mustSearch(t, defender, p, Limits{Nodes: 4 * nodes}).Best())
		}
	}
	if winner, won := p.Result().Winner(); !won || winner != side {
		t.Errorf("%s: the mate in %d ends in %s", fen, moves, p.FEN())
	}
}

func TestAMateIsNotForgottenByTheNextSearch(t *testing.T) {
	e := newEngine(t, AlphaBeta, func(o *Options) { o.NoCache, o.Tuning = true, "CheckProofPercent=0 QuietProofPercent=0" })
	p := position(t, "xiangqi", "3k5/9/P2P1a3/9/9/3C3p1/7r1/p2K1A2B/9/2r6 b", "d10e10 d8e8")
	line := mustSearch(t, e, p, Limits{Nodes: 500_000}).Lines[0]
	p.Make(line.Moves[0])
	p.Make(line.Moves[1])
	before, _ := line.Score.Mate()
	if after, _ := mustSearch(t, e, p, Limits{Depth: 2}).Lines[0].Score.Mate(); after < 1 || after >= before {
		t.Errorf("a mate in %d is followed by one in %d", before, after)
	}
}

func TestASecondSearchKeepsTheShorterOfTwoProofs(t *testing.T) {
	e, p := newEngine(t, AlphaBeta, smallHash), position(t, "xiangqi", "3a5/9/3k4b/C1Rn5/1P1N5/7p1/1p3n3/4c4/9/2B1K4 w", "")
	first := mustSearch(t, e, p, Limits{Nodes: 20_000}).Lines[0].Score
	if _, isMate := first.Mate(); !isMate {
		t.Fatalf("the score is %d", first)
	}
	if second := mustSearch(t, e, p, Limits{Nodes: 1_000}).Lines[0].Score; second < first {
		t.Errorf("%d is followed by %d", first, second)
	}
}

func TestAMateIsDeliveredByShorterSearchesThanFoundIt(t *testing.T) {
	for _, fen := range []string{
		"5an1C/3N1k3/b8/9/2P6/1R2P4/P1p6/5Ac2/9/4K4 w",
		"3a5/9/3k4b/C1Rn5/1P1N5/7p1/1p3n3/4c4/9/2B1K4 w",
		"5P3/4k4/3a3n1/9/6b2/9/9/9/5K3/2p6 b",
		"3a1k3/RC1cc4/r2a5/2N6/9/9/9/5p3/4p2r1/5K2R w",
	} {
		attacker, p := newEngine(t, AlphaBeta, nil), position(t, "xiangqi", fen, "")
		moves, _ := mustSearch(t, attacker, p, Limits{Nodes: 200_000}).Lines[0].Score.Mate()
		playOut(t, attacker, newEngine(t, AlphaBeta, nil), p, moves, 3_000)
	}
}

func TestAKnownMateOutlastsAFirstIterationThatIsCutShort(t *testing.T) {
	e, p := newEngine(t, AlphaBeta, smallHash), position(t, "xiangqi", "1r4b2/3kaP3/2c1bN3/2N6/3n1n2R/9/2pcR3p/4CA3/4A4/2B1K4 w", "")
	first := mustSearch(t, e, p, Limits{Nodes: 10_000}).Lines[0].Score
	if moves, _ := first.Mate(); moves != 4 {
		t.Fatalf("the score is %d", first)
	}
	if second := mustSearch(t, e, p, Limits{Nodes: 2_000}).Lines[0].Score; second != first {
		t.Errorf("%d is followed by %d", first, second)
	}
}

var mateClaims = flag.Int("mates", 25, "how many claims of a mate to play out, from each kind of position")

// deliverClaimedMates searches positions that lie some random plies beyond the FENs, and plays out each mate that is claimed.
func deliverClaimedMates(t *testing.T, fens []string, leastPlies, mostPlies int) {
	skipIfShort(t)
	const nodes = 10_000
	attacker, defender := newEngine(t, AlphaBeta, smallHash), newEngine(t, AlphaBeta, smallHash)
	random := rand.New(rand.NewPCG(15, 15))
	for claims := 0; claims < *mateClaims; {
		p := position(t, "xiangqi", fens[random.IntN(len(fens))], "")
		for plies := leastPlies + random.IntN(mostPlies-leastPlies+1); plies > 0 && !p.Result().Over(); plies-- {
			moves := p.Moves()
			p.Make(moves[random.IntN(len(moves))])
		}
		if p.Result().Over() {
			continue
		}
		attacker.Clear()
		if moves, _ := mustSearch(t, attacker, p, Limits{Nodes: nodes}).Lines[0].Score.Mate(); moves > 1 {
			playOut(t, attacker, defender, p, moves, nodes)
			claims++
		}
	}
}

func TestClaimedMatesAreDeliveredAfterRandomPlay(t *testing.T) {
	deliverClaimedMates(t, []string{""}, 40, 300)
}

func TestClaimedMatesAreDeliveredNearRealEndings(t *testing.T) {
	var fens []string
	for _, row := range append(publicdata.Positions(t, "mates.tsv"), publicdata.Positions(t, "compositions.tsv")...) {
		fens = append(fens, row[0])
	}
	deliverClaimedMates(t, fens, 0, 3)
}

func TestBothSearchersProveAMate(t *testing.T) {
	for _, algorithm := range searchers {
		p := position(t, "xiangqi", "4k4/9/9/9/9/9/9/9/RR7/3K5 w", "")
		line := mustSearch(t, newEngine(t, algorithm, nil), p, Limits{Mate: 2, Nodes: 2_000_000}).Lines[0]
		if moves, _ := line.Score.Mate(); moves < 2 || algorithm == AlphaBeta && moves != 2 {
			t.Errorf("%s scores %d, want a mate in 2", algorithm, line.Score)
		}
	}
}

func TestAMateIsReportedBeforeItsDepthIsFinished(t *testing.T) {
	e := newEngine(t, AlphaBeta, func(o *Options) { o.Tuning = "CheckProofPercent=0 QuietProofPercent=0" })
	p := position(t, "xiangqi", "3k5/9/P2P1a3/9/9/3C3p1/7r1/p2K1A2B/9/2r6 b", "d10e10 d8e8")
	var reports []Report
	if _, err := e.Search(t.Context(), p, Limits{Nodes: 500_000}, func(r Report) { reports = append(reports, r) }); err != nil {
		t.Fatal(err)
	}
	first := slices.IndexFunc(reports, func(r Report) bool { _, isMate := r.Lines[0].Score.Mate(); return isMate })
	if first < 1 || reports[first].Depth != reports[first-1].Depth {
		t.Fatalf("the first mate is report %d of %v", first, reports)
	}
	for _, m := range reports[first].Lines[0].Moves {
		p.Make(m)
	}
	if _, won := p.Result().Winner(); !won {
		t.Errorf("its line ends in %s", p.FEN())
	}
}
