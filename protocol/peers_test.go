package protocol

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/movegen"
)

// asEngine, in the environment, makes the test binary the engine that XBoard starts.
const asEngine = "BAIQI_TEST_AS_ENGINE"

func TestMain(m *testing.M) {
	if os.Getenv(asEngine) == "" {
		m.Run()
	} else if err := Serve(context.Background(), movegen.Builtin(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

func peer(t *testing.T, name string) string {
	t.Helper()
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if found, err := exec.LookPath(candidate); err == nil {
			return found
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", name)
	}
	t.Skipf("%s is not installed", name)
	return ""
}

// How XBoard records a game of some length that has a result, and one that was not played out.
var (
	finished = regexp.MustCompile(`(?s)\b10\.\s.*\}\s(1-0|0-1|1/2-1/2)`)
	forfeit  = regexp.MustCompile(`(?i)forfeit|illegal|invalid|on\stime|resign|exit|false`)
)

// The games are to a fixed depth with ample time, so that load cannot decide them.
func TestWholeGamesUnderXBoard(t *testing.T) {
	self, err := os.Executable()
	equal(t, err, nil)
	for _, test := range []struct{ name, game, adapter, opponent string }{
		{"UCI", xiangqi, "-c", "fairy-stockfish"},
		{"UCCI", xiangqi, "-x", "fairy-stockfish"},
		{"native", xiangqi, "", "fairy-stockfish"},
		{"missing points", "liaozhai-snake", "", ""},
		{"two legs", "monkey-squirrel", "", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			first, second, record := self, self, filepath.Join(t.TempDir(), "game.pgn")
			if test.adapter != "" {
				first = strings.Join([]string{peer(t, "uci2wb"), test.adapter, self}, " ")
			}
			if test.opponent != "" {
				second = peer(t, test.opponent)
			}
			// XBoard waits for a click after an error, hence the timeout.
			args := []string{"-a", peer(t, "timeout"), "120", peer(t, "xboard"), "-variant", test.game, "-fcp", first, "-scp", second, "-sgf", record}
			args = append(args, strings.Fields("-noGUI -mg 1 -tc 60 -depth 2 -xponder -xexit -matchPause 1 -saveSettingsOnExit false")...)
			if test.game != xiangqi {
				args = append(args, strings.Fields("-xlegal -testClaims false -checkMates false -materialDraws false -ruleMoves 0")...)
			}
			xboard := exec.Command(peer(t, "xvfb-run"), append(args, "-soundProgram", "")...)
			xboard.Env = append(os.Environ(), asEngine+"=1", "HOME="+t.TempDir())
			output, err := xboard.CombinedOutput()
			game, _ := os.ReadFile(record) // an empty one fails below
			// Fairy-Stockfish does not know chases, so a false claim of its own may lose it the game.
			excused := test.opponent != "" && strings.Contains(string(game), `[Result "1-0"]`)
			if err != nil || !finished.Match(game) || forfeit.Match(game) && !excused {
				t.Errorf("%v\n%s\n%s", err, output, game)
			}
		})
	}
}
