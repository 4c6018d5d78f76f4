package learn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/selfplay"
	"github.com/baiqi-engine/baiqi/internal/safefile"
)

const (
	logVersion = 1
	maxLogSize = 64 << 20
	// maxElo stands for the infinite lead of a clean sweep, which JSON cannot write.
	maxElo = 1000
)

// Generation is a line of the log. It is written when the weights are trained, and completed by their gate.
type Generation struct {
	Version     int     `json:"version"`
	Number      int     `json:"generation"`
	Games       uint64  `json:"games"` // of self-play
	Positions   uint64  `json:"positions"`
	Window      int     `json:"window"` // the positions that it was trained on
	Loss        float64 `json:"loss"`
	HeldOutLoss float64 `json:"held_out_loss"`
	PolicyLoss  float64 `json:"policy_loss,omitempty"` // held out; set when the policy is trained
	Network     string  `json:"network,omitempty"`
	Gate        *Gate   `json:"gate,omitempty"`
}

// Gate is a candidate's match against the best weights before it.
type Gate struct {
	Rival     int         `json:"rival"` // a generation
	Timed     bool        `json:"timed"`
	Pairs     stats.Pairs `json:"pairs"`
	Positions uint64      `json:"positions"`
	Elo       float64     `json:"elo"`
	Margin    float64     `json:"elo_margin"`
	Kept      bool        `json:"kept"`
}

func newGate(rival int, played selfplay.Tally, timed bool) *Gate {
	lead := played.Pairs.Estimate()
	finite := func(elo float64) float64 { return math.Round(10*min(max(elo, -maxElo), maxElo)) / 10 }
	return &Gate{rival, timed, played.Pairs, played.Positions, finite(lead.Elo), finite(lead.Margin()), lead.Elo > 0}
}

func (g Generation) String() string {
	verdict := "dropped"
	if g.Gate.Kept {
		verdict = "kept"
	}
	var policy string
	if g.PolicyLoss > 0 {
		policy = fmt.Sprintf(", policy %.3f", g.PolicyLoss)
	}
	return fmt.Sprintf("generation %d (%s): %d new positions, loss %.5f over %d, held out %.5f%s; Elo %+.0f ± %.0f over generation %d: %s",
		g.Number, cmp.Or(g.Network, "linear"), g.Positions, g.Loss, g.Window, g.HeldOutLoss, policy, g.Gate.Elo, g.Gate.Margin, g.Gate.Rival, verdict)
}

// history is the generations from 1 on. With the files that they name, it is all the state there is.
type history []Generation

func (h history) awaitsGate() bool { return len(h) > 0 && h[len(h)-1].Gate == nil }

// champion returns the generation of the best weights.
func (h history) champion() int {
	for _, g := range slices.Backward(h) {
		if g.Gate != nil && g.Gate.Kept {
			return g.Number
		}
	}
	return 0
}

// windowStart returns the oldest generation that is needed to fill a window, beside some newer positions.
func (h history) windowStart(positions, window uint64) int {
	start := len(h) + 1
	for ; start > 1 && positions < window; start-- {
		g := h[start-2]
		if positions += g.Positions; g.Gate != nil {
			positions += g.Gate.Positions
		}
	}
	return start
}

func (f folder) readLog() (log history, err error) {
	data, err := safefile.ReadFile(f.path(logName), maxLogSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(data)); lines.More(); {
		var g Generation
		switch err = lines.Decode(&g); {
		case err != nil:
		case g.Version > logVersion:
			err = fmt.Errorf("it has version %d, and this program reads version %d", g.Version, logVersion)
		case g.Number != len(log)+1 || log.awaitsGate():
			err = errors.New("it does not follow from the one before")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: generation %d: %w", f.path(logName), len(log)+1, err)
		}
		log = append(log, g)
	}
	return log, nil
}

func (f folder) writeLog(log history) error {
	var data bytes.Buffer
	for _, g := range log {
		g.Version = logVersion
		if err := json.NewEncoder(&data).Encode(g); err != nil {
			return err
		}
	}
	return safefile.Replace(f.path(logName), data.Bytes())
}
