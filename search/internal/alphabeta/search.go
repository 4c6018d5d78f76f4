package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// search returns the score of the position, or a bound on it if that lies outside the window.
func (s *searcher) search(alpha, beta, depth, ply int, kind nodeKind) int {
	// 1. Quiescence search: at the horizon, only a quiet position can be evaluated. A known mate lies within it.
	if kind == pvNode {
		depth = max(depth, s.depthOfKnownMate())
	}
	if depth <= 0 {
		return s.quiescence(alpha, beta, ply, 0, kind == pvNode)
	}

	// 2. Terminal nodes: a win, a repetition, a dead draw, a draw by the halfmove clock, or a hit in the endgame tables.
	if score, ok := s.terminal(ply); ok {
		return score
	}

	// 3. Mate distance pruning: no line from here can better a shorter mate that is already known.
	n := node{Frame: &s.Stack[ply], depth: min(depth, value.MaxPly-1), ply: ply, kind: kind}
	n.alpha, n.beta = max(alpha, value.MatedIn(ply)), min(beta, value.MateIn(ply+1))
	if n.alpha >= n.beta {
		return n.alpha
	}

	// 4. Transposition table cutoff.
	n.ttEntry, n.ttMove = s.Table.Probe(s.Position.Key())
	if score, ok := s.ttCutoff(&n); ok {
		return score
	}

	// 5. Static eval, and whether it is improving.
	s.evaluate(&n)
	s.Stack[ply+1].Killer = movegen.NoMove

	if !n.isPV() && !n.inCheck && !value.IsDecisive(n.beta) {
		// 6. Reverse futility pruning: this far ahead, a shallow search will hardly lose it.
		if n.depth <= s.reverseFutilityDepth(&n) && n.eval-s.reverseFutilityMargin(&n) >= n.beta {
			return (n.eval + n.beta) / 2
		}

		// 7. Null move pruning: a position that holds without a move will hold with one.
		if s.mayPass(&n) {
			if score, ok := s.nullMoveSearch(&n); ok {
				return score
			}
		}
	}

	// 8. Internal iterative reduction: without a move from the table the order is poor, and the node costly.
	if n.depth >= s.Params.IIRDepth && n.ttMove == movegen.NoMove && n.kind != allNode {
		n.depth--
	}

	// 9. Singular extension: a line that hangs on one move deserves more depth.
	// Multi-cut: if instead a second move beats beta too, one of them will stand.
	if s.maybeSingular(&n) {
		if score, multiCut := s.singularSearch(&n); multiCut {
			return score
		}
	} else if s.seemsSingular(&n) {
		n.singularExtension = 1
	}
	return s.searchMoves(&n)
}

// searchMoves is the move loop.
func (s *searcher) searchMoves(n *node) int {
	p, originalAlpha := s.Position, n.alpha
	best, bestMove, moveCount := -value.Infinite, movegen.NoMove, 0

	// 10. Move ordering: the table's move, good captures, the killer, quiet moves by history and the policy, bad captures.
	n.Picker.Start(n.ttMove, n.Killer)
	hope, futile := s.futileNode(n)
	n.Picker.ChecksOnly, n.Picker.AskPolicy = futile, !futile && !n.inCheck && n.depth >= s.Params.PolicyDepth
	for m := n.Picker.Next(p); m != movegen.NoMove; m = n.Picker.Next(p) {
		if m == n.excluded {
			continue
		}
		moveCount++
		c := candidate{move: m, moveCount: moveCount, capture: p.Gain(m) > 0, depth: n.depth - 1, rival: best}
		if !c.capture {
			c.merit = n.Picker.Merit(p, m)
		}

		// 11. Late move, futility, history and SEE pruning, once some move has escaped mate.
		if best > -value.Decisive && s.prune(n, &c) {
			continue
		}
		if m == n.ttMove {
			c.depth += n.singularExtension
		}

		// 12 to 14 search the move.
		score := s.searchMove(n, &c)
		if s.Stopped {
			return 0
		}

		// 15. A new best move, and at a beta cutoff its damping, and the killer and history updates.
		best = max(best, score)
		if score <= n.alpha {
			n.Picker.FailLow(m, c.capture)
			continue
		}
		bestMove = m
		if n.isPV() {
			s.updatePV(n.ply, m)
		}
		if score >= n.beta {
			best = s.damp(n, score)
			if !c.capture {
				n.Killer = m
			}
			n.Picker.FailHigh(p, m, c.capture, n.depth)
			break
		}
		n.alpha = score
	}

	// 16. Mate and stalemate, which both lose; then the correction history, and the transposition table store.
	switch {
	case futile: // it has left its quiet moves out
		best = max(best, hope)
	case moveCount == 0 && n.excluded != movegen.NoMove:
		best = n.alpha
	case moveCount == 0:
		best = value.MatedIn(n.ply)
	}
	if n.excluded != movegen.NoMove { // the score is not the position's
		return best
	}
	bound := tt.BoundOf(best, originalAlpha, n.beta)
	s.correct(n, best, bound, bestMove)
	s.Table.Store(p.Key(), tt.NewEntry(best, n.ply, n.rawEval, n.depth, bound, n.ttPV()), bestMove)
	return best
}

// searchMove makes a move, and returns its score for the node's side.
func (s *searcher) searchMove(n *node, c *candidate) (score int) {
	// 12. Check extension, for a check that loses nothing, on a line that matters.
	safeCheck := s.mayExtend(n) && s.isSafeCheck(n, c)
	s.Make(n.ply, c.move)
	depth, ply := c.depth, n.ply+1
	if safeCheck && s.isThreatened() {
		depth = max(depth, n.depth)
	}

	// 13. Late move reductions: a late move gets a shallow search, and about the full depth only if it beats alpha.
	switch {
	case c.moveCount > 1 && n.depth > 1:
		reduced := max(1, min(depth, depth-s.lateMoveReduction(n, c)))
		kind := n.kind.child()
		if reduced < depth {
			kind = cutNode
		}
		score = -s.search(-n.alpha-1, -n.alpha, reduced, ply, kind)
		if score > n.alpha && reduced < depth && !s.Stopped {
			if depth += s.deepening(n, c, score, depth); reduced < depth {
				score = -s.search(-n.alpha-1, -n.alpha, depth, ply, n.kind.child())
			}
		}
	case c.moveCount > 1 || !n.isPV():
		score = -s.search(-n.alpha-1, -n.alpha, depth, ply, n.kind.child())
	}

	// 14. Principal variation search: only the first move, and one that beats the null window, get the full one.
	if n.isPV() && (c.moveCount == 1 || score > n.alpha) && !s.Stopped {
		score = -s.search(-n.beta, -n.alpha, depth, ply, pvNode)
	}
	s.Unmake()
	return score
}
