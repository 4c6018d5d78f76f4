// The order of a node's moves. No list is written: captures are found victim by victim, and the other moves lie in the lanes.
#pragma once

#include "board.cuh"

constexpr int HISTORY_LIMIT = 16384, CHECK_BONUS = 12000, KILLER_BONUS = 40000, GOOD_CAPTURE_MARGIN = 60;

// History is how well one side's quiet moves have done.
struct History {
	short scores[ARMY][POINTS];

	INLINE short &of(Move m) { return scores[moverOf(m)][pointOf(targetOf(m))]; }
	INLINE void reward(Move m, int bonus) { of(m) += bonus - of(m) * abs(bonus) / HISTORY_LIMIT; }
};

// Occupancy has a bit for each piece on each line of the board.
struct Occupancy {
	unsigned rows[LANES / 2], columns[LANES / 2];

	INLINE void fill(Board b) {
		(lane() < LANES / 2 ? rows : columns)[lane() % (LANES / 2)] = 0;
		__syncwarp();
		if (b < CAPTURED) atomicOr(&rows[rowOf(b)], 1u << columnOf(b)), atomicOr(&columns[columnOf(b)], 1u << rowOf(b));
		__syncwarp();
	}

	INLINE bool has(Square sq) const { return rows[rowOf(sq)] >> columnOf(sq) & 1; }

	// target returns where a slot's move goes, or 0 if it is not a quiet move here.
	INLINE Square target(Slot slot, Square from) const {
		if (from >= CAPTURED) return 0;
		if (slot.way != SLIDE) {
			const Square to = from + slot.step;
			return tables.zones[to] & slot.way && !has(to) && !has(from + slot.leg) ? to : 0;
		}
		const bool onFile = slot.leg == ROW;
		const int start = onFile ? rowOf(from) : columnOf(from);
		int end = start + slot.step;
		if (end >= (onFile ? FIRST_ROW + RANKS : FIRST_COLUMN + FILES)) end -= onFile ? RANKS : FILES;
		const unsigned path = end > start ? (2u << end) - (2u << start) : (1u << start) - (1u << end);
		return (onFile ? columns[columnOf(from)] : rows[rowOf(from)]) & path ? 0 : from + (end - start) * slot.leg;
	}
};

__shared__ Occupancy occupancies[WARPS_PER_BLOCK];

// Picker gives each move once, legal or not: the table's, good captures, quiet moves, and bad captures.
struct Picker {
	enum Stage { TABLE_MOVE, CAPTURES, QUIETS, BAD_CAPTURES, DONE };

	Stage stage;
	Move tableMove;
	Pieces pending;                  // the victims still to take, and our pieces that can take the dearest of them
	unsigned quiets[SLOTS_PER_LANE]; // each a score above a move, or 0
	Move badCapture;                 // one in each of the first lanes

	INLINE void start(Move first, Pieces victims) { stage = TABLE_MOVE, tableMove = first, pending = victims & THEIRS & ~(1u << ARMY), badCapture = NO_MOVE; }
	INLINE void skipQuiets() { stage = BAD_CAPTURES; }

	INLINE Move next(Board b, bool onlyGoodCaptures, bool inCheck, History &history, Move killer) {
		if (stage == TABLE_MOVE) {
			stage = CAPTURES;
			if (tableMove && moversTo(b, targetOf(tableMove)) >> moverOf(tableMove) & 1) return tableMove;
		}
		if (stage == CAPTURES) {
			if (const Move m = nextCapture(b)) return m;
			stage = onlyGoodCaptures ? DONE : QUIETS;
			if (stage == QUIETS) generateQuiets(b, inCheck, history, killer);
		}
		if (stage == QUIETS) {
			if (const Move m = nextQuiet()) return m;
			stage = BAD_CAPTURES;
		}
		if (stage == DONE) return NO_MOVE;
		const Move m = __reduce_max_sync(ALL, unsigned(badCapture));
		if (badCapture == m) badCapture = NO_MOVE;
		return m;
	}

  private:
	INLINE Move nextCapture(Board b) {
		while (const Pieces victims = pending & THEIRS) {
			const Square target = squareOf(b, dearest(victims));
			Pieces takers = pending & OURS;
			if (!takers) takers = reachers(b, target, TO_CAPTURE) & OURS;
			const Pieces others = takers ? takers ^ 1u << cheapest(takers) : 0;
			pending = others ? victims | others : victims & (victims - 1);
			if (!takers) continue;
			const Move m = moveOf(cheapest(takers), target);
			if (m == tableMove) continue;
			if (see(b, m, -GOOD_CAPTURE_MARGIN)) return m;
			if (dearest(__ballot_sync(ALL, !badCapture)) == lane()) badCapture = m;
		}
		return NO_MOVE;
	}

	INLINE void generateQuiets(Board b, bool inCheck, History &history, Move killer) {
		Occupancy &occupancy = occupancies[threadIdx.x / LANES];
		occupancy.fill(b);
		const Square ours = squareOf(b, GENERAL), theirs = squareOf(b, ARMY + GENERAL);
		const unsigned blockers = blockersAround(b, theirs);
		// Only the general, or a move onto or off the path of a check, can answer it.
		const unsigned checkPaths = inCheck ? __reduce_or_sync(ALL, checkers(b) >> lane() & 1 ? approach(b, ours).needs : 0) : 0;
#pragma unroll
		for (int i = 0; i < SLOTS_PER_LANE; i++) {
			const Slot slot = tables.slots[i * LANES + lane()];
			const Square from = squareOf(b, slot.piece), to = occupancy.target(slot, from);
			const Move m = moveOf(slot.piece, to);
			quiets[i] = 0;
			if (!to || m == tableMove) continue;
			if (inCheck && slot.piece != GENERAL && !((approach(from, ours).blocker | approach(to, ours).blocker) & checkPaths)) continue;
			const unsigned needs = approach(to, theirs).needs;
			const bool checks = needs & tables.ways[slot.piece] & ~FACING && __popc(needs & blockers & ~approach(from, theirs).blocker) == isCannon(slot.piece);
			quiets[i] = (2 * HISTORY_LIMIT + history.of(m) + checks * CHECK_BONUS + (m == killer) * KILLER_BONUS) * MOVES + m;
		}
	}

	INLINE Move nextQuiet() {
		const unsigned best = __reduce_max_sync(ALL, max(max(quiets[0], quiets[1]), max(quiets[2], quiets[3])));
#pragma unroll
		for (unsigned &quiet : quiets)
			if (quiet == best) quiet = 0;
		return best % MOVES;
	}
};
