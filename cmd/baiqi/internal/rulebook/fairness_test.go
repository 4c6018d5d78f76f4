package rulebook

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Out of 100 games. A smaller lead may be chance.
const mostGames, clearLead = 75, 20

// favourite says who a game favours: as proved, or else by the last Red / Black / drawn in its row of strength.md.
func favourite(t *testing.T, v *movegen.Variant) string {
	t.Helper()
	if value, solved := tablebase.Builtin().Probe(v.Start()); solved {
		outcome := "It is a draw"
		if value > tablebase.Draw {
			outcome = "Red wins"
		} else if value < tablebase.Draw {
			outcome = "Black wins"
		}
		return outcome + " with [perfect play](../tablebases.md)."
	}
	table, err := os.ReadFile(docs + "strength.md")
	if err != nil {
		t.Fatal(err)
	}
	row := regexp.MustCompile("(?m)^\\| `" + v.Name() + "` .*\\| (\\d+ / \\d+ / \\d+) \\|").FindSubmatch(table)
	if row == nil {
		t.Fatal("strength.md does not say how fair this is:", v.Name())
	}
	var red, black, drawn int
	if _, err := fmt.Sscanf(string(row[1]), "%d / %d / %d", &red, &black, &drawn); err != nil {
		t.Fatal(err)
	}
	leader, verdict := "Red", "Neither side is clearly favoured"
	if black > red {
		leader = "Black"
	}
	switch {
	case max(red, black) >= mostGames:
		verdict = leader + " is strongly favoured"
	case max(red-black, black-red) >= clearLead:
		verdict = leader + " is favoured"
	case drawn >= mostGames:
		verdict = "A draw is by far the likeliest end"
	}
	return verdict + ", in [fast games between equal players](../strength.md#the-other-games-their-gain-and-how-fair-they-are)."
}
