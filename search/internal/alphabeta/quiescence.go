package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

// Quiescence returns the score of a worker's position, at a ply, once its captures are played out.
func Quiescence(w *worker.Worker, ply int) int {
	s := searcher{Worker: w}
	return s.quiescence(-value.Infinite, value.Infinite, ply, 0, true)
}

// quiescence searches captures, and evasions of check, so that no exchange is
// evaluated halfway. It is already qply plies beyond the horizon.
func (s *searcher) quiescence(alpha, beta, ply, qply int, pv bool) int {
	// 1. Terminal nodes.
	if score, ok := s.terminal(ply); ok {
		return score
	}
	s.SelDepth = max(s.SelDepth, ply)
	p, picker := s.Position, &s.Stack[ply].Picker

	// 2. Transposition table cutoff, by an entry of any depth.
	ttEntry, ttMove := s.Table.Probe(p.Key())
	if score := ttEntry.Score(ply); !pv && s.ttSettles(ttEntry, score, beta, ply) {
		return score
	}

	// 3. Stand pat: a side that is not in check need not capture.
	rawEval, standPat, inCheck := value.None, value.MatedIn(ply), p.InCheck()
	if !inCheck {
		rawEval = s.rawEval(ttEntry)
		if standPat = s.adjust(rawEval, ply); s.Params.BetteredStandPat > 0 {
			standPat = bettered(standPat, ttEntry, ply)
		}
		if standPat >= beta {
			return standPat
		}
		if ttMove != movegen.NoMove && (!p.Legal(ttMove) || p.Gain(ttMove) == 0) {
			ttMove = movegen.NoMove
		}
	}

	best, bestMove, moveCount := standPat, movegen.NoMove, 0
	picker.Start(ttMove, movegen.NoMove)
	picker.SkipQuiets = !inCheck
	for m := picker.Next(p); m != movegen.NoMove; m = picker.Next(p) {
		if best > -value.Decisive {
			// 4. SEE pruning: no capture that loses material.
			if picker.AtBadCaptures() {
				break
			}
			// 5. Only a recapture, far from the horizon: on a crowded board the captures would go on for ever.
			if qply+moveCount >= s.Params.RecapturesFrom && (moveCount > 0 || m.To() != p.LastMove().To()) {
				continue
			}
		}
		// 6. Delta pruning: even the victim and a margin would not reach alpha.
		if hope := standPat + p.Gain(m) + s.Params.DeltaMargin; !inCheck && hope <= alpha && !s.Traits.QuietWins && !p.GivesCheck(m) {
			best = max(best, hope)
			continue
		}

		// 7. Search the move.
		s.Make(ply, m)
		score := -s.quiescence(-beta, -max(alpha, best), ply+1, qply+1, pv)
		s.Unmake()
		if s.Stopped {
			return 0
		}
		moveCount++
		if score > max(alpha, best) {
			bestMove = m
			if pv {
				s.updatePV(ply, m)
			}
		}
		if best = max(best, score); best >= beta {
			break
		}
		picker.SkipQuiets = best > -value.Decisive // one evasion is enough to know that it is no mate
	}

	// 8. Transposition table store, never as exact: the quiet moves were left out.
	if moveCount > 0 {
		s.Table.Store(p.Key(), tt.NewEntry(best, ply, rawEval, 0, tt.BoundOf(best, beta-1, beta), ttEntry.WasPV()), bestMove)
	}
	return best
}
