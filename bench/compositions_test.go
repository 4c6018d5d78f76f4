package bench

import (
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/internal/publicdata"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

// BenchmarkCompositions counts the classic mates that Baiqi and Fairy-Stockfish find, turn about, in equal time.
func BenchmarkCompositions(b *testing.B) {
	const moveTime = time.Second / 3
	rows := publicdata.Positions(b, "compositions.tsv")
	fairy, err := launch(b.Context(), fairyStockfish(b))
	if err != nil {
		b.Fatal(err)
	}
	defer fairy.Kill()
	xiangqi, err := movegen.Builtin().Variant("xiangqi")
	if err != nil {
		b.Fatal(err)
	}
	engine := search.New()
	defer engine.Close()
	options := search.DefaultOptions()
	options.Hash = peerHash
	if err := engine.Configure(options); err != nil {
		b.Fatal(err)
	}

	var ours, theirs float64
	for _, row := range rows {
		fen := row[0]
		p, err := xiangqi.ParseFEN(fen)
		if err != nil {
			b.Fatal(err)
		}
		engine.Clear()
		report, err := engine.Search(b.Context(), p, search.Limits{MoveTime: moveTime}, nil)
		if err != nil {
			b.Fatal(err)
		}
		reply, err := fairy.think(fen, moveTime)
		if err != nil {
			b.Fatal(err)
		}
		if moves, _ := report.Lines[0].Score.Mate(); moves > 0 {
			ours++
		}
		if reply.Score.Mate && reply.Score.Value > 0 {
			theirs++
		}
	}
	b.ReportMetric(float64(len(rows)), "compositions")
	b.ReportMetric(ours, "mates")
	b.ReportMetric(theirs, "peer-mates")
}
