package bench

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

func TestTheSurveyRepeatsItsCounts(t *testing.T) {
	var totals [2]Result
	var out strings.Builder
	for i := range totals {
		out.Reset()
		var err error
		if totals[i], err = Survey(t.Context(), &out, movegen.Builtin(), Settings{Nodes: 400}); err != nil {
			t.Fatal(err)
		}
	}
	if totals[0].Nodes == 0 || totals[0].Nodes != totals[1].Nodes {
		t.Errorf("%d nodes, then %d", totals[0].Nodes, totals[1].Nodes)
	}
	if lines := strings.Count(out.String(), "\n"); lines != len(movegen.Builtin().Names()) {
		t.Errorf("%d lines:\n%s", lines, &out)
	}
	if !regexp.MustCompile(`^\d+ nodes \d+ nps$`).MatchString(totals[0].String()) {
		t.Errorf("the last line is %q", totals[0])
	}
}

func fairyStockfish(t testing.TB) string {
	t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+"/usr/games")
	path, err := exec.LookPath("fairy-stockfish")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	return path
}

func TestCompare(t *testing.T) {
	peer := fairyStockfish(t)
	var out strings.Builder
	result, err := compare(t.Context(), &out, [2]string{peer, peer}, 2, 20*time.Millisecond)
	if err != nil || result.Nodes == 0 || !strings.Contains(out.String(), "2 threads against 1") {
		t.Errorf("%v, %v:\n%s", err, result, &out)
	}
	if _, err := Compare(t.Context(), &out, "no-such-engine", peer); err == nil {
		t.Error("a missing program was measured")
	}
}
