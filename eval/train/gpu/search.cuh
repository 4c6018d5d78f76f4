// The engine's alpha-beta, cut down to what matters in a search of some hundred nodes.
// It keeps its own stack, since a call would save every register of all 32 lanes.
#pragma once

#include "network.cuh"
#include "picker.cuh"

constexpr int MAX_PLY = 32, MATE = 30000, DECISIVE = MATE - 2 * MAX_PLY, TABLE_SIZE = 4096;

constexpr int ASPIRATION_DEPTH = 3, ASPIRATION_WIDTH = 60, REVERSE_FUTILITY_MARGIN = 65, NULL_MOVE_DEPTH = 3, NULL_MOVE_REDUCTION = 4;
constexpr int FUTILITY_BASE = 110, FUTILITY_MARGIN = 100, QUIET_SEE_MARGIN = 25, SHARP_SEE_MARGIN = 110, DELTA_MARGIN = 300, RECAPTURES_FROM = 6;
constexpr int HISTORY_PER_DEPTH = 320, HISTORY_MAX_BONUS = 1700;

// DETOUR_COST is what a side may give up so as not to repeat a position. It may never repeat one by a check.
constexpr int DETOUR_COST = 100;

enum Bound { UPPER = 1, LOWER = 2, EXACT = UPPER | LOWER };

struct alignas(8) Entry {
	unsigned key : 24, depth : 6, bound : 2;
	unsigned move : 16;
	int score : 16;
};

// Memory is what one game's searches keep.
struct Memory {
	Row accumulators[MAX_PLY][2];
	Entry table[TABLE_SIZE];
	History histories[2];
	Move killers[MAX_PLY + 1];
};

// Call is the arguments of a node's search. At a depth of 0 or less, that is a quiescence search.
struct Call {
	Board board;
	int alpha, beta, depth;
	bool inCheck;
};

struct Node : Call {
	Picker picker;
	int eval, best, moveCount;
	Move bestMove;
	Move failedQuiet; // the Nth move in lane N, if it was quiet
	bool pv, mayPass;

	// The move being searched.
	Move move;
	int fullDepth, triedDepth;
	bool scouting; // with a null window
	bool again;    // it has beaten alpha, and needs more depth or a wider window
};

struct Verdict {
	Move move; // NO_MOVE if the side has none
	int score;
};

class Searcher {
  public:
	int nodes = 0;

	// Each lane has the key of one earlier position with the other side to play.
	INLINE Searcher(const Network &network, Memory &memory, int side, unsigned earlierKey) : network(network), memory(memory), side(side), earlierKey(earlierKey) {}

	// think finishes the depth that passes so many nodes.
	INLINE Verdict think(Board b, int softNodes) {
		Evaluator evaluator;
		evaluator.refresh(network, b);
		evaluator.store(memory.accumulators[0]);
		const int eval = evaluator.evaluate(network, survivors(b));
		Verdict verdict{NO_MOVE, eval};
		Call root{b, -MATE, MATE, 1, checkers(b) != 0};
		for (;;) {
			const Verdict found = search(root, eval, verdict.move, verdict.move ? 16 * softNodes : INT_MAX);
			if (found.score == ABANDONED) return verdict;
			if (found.score <= root.alpha && root.alpha > -MATE) root.alpha = -MATE;
			else if (found.score >= root.beta) root.beta = MATE, verdict.move = found.move;
			else {
				verdict = {found.move, found.move && repeats(after(b, found.move)) && abs(found.score) < DECISIVE ? found.score + DETOUR_COST : found.score};
				if (nodes >= softNodes || abs(found.score) >= DECISIVE || ++root.depth == MAX_PLY / 2) return verdict;
				const int width = root.depth >= ASPIRATION_DEPTH ? ASPIRATION_WIDTH + abs(found.score) / 8 : 2 * MATE;
				root.alpha = max(found.score - width, -MATE), root.beta = min(found.score + width, MATE);
			}
		}
	}

  private:
	static constexpr int ABANDONED = INT_MIN;

	const Network &network;
	Memory &memory;
	const int side;
	const unsigned earlierKey;
	int ply, rootDepth;
	int detour; // what the root's present move costs

	INLINE History &history() const { return memory.histories[(side + ply) & 1]; }
	INLINE bool repeats(Board b) const { return __ballot_sync(ALL, keyOf(b) == earlierKey); }

	INLINE Verdict search(const Call &root, int eval, Move first, int hardNodes) {
		Node stack[MAX_PLY], n;
		ply = 0, rootDepth = root.depth;
		begin(n, root, eval, first ? first : Move(memory.table[keyOf(root.board) % TABLE_SIZE].move));
		while (nodes < hardNodes) {
			Call child;
			int score;
			if (nextChild(n, child)) {
				Move tableMove = NO_MOVE;
				if (!settles(n, child, score, tableMove)) {
					stack[ply++] = n;
					const Move last = n.move;
					const bool afterPass = last == passOf(n.board);
					begin(n, child, score, tableMove);
					narrow(n, targetOf(last) ^ FLIP, afterPass);
					continue;
				}
			} else {
				score = finish(n);
				if (ply == 0) return {n.bestMove, score};
				n = stack[--ply];
			}
			absorb(n, ply == 0 && abs(score) < DECISIVE ? -score - detour : -score);
		}
		return {NO_MOVE, ABANDONED};
	}

	// settles reports whether a child's score is known without trying its moves. If not, the score is its static eval.
	INLINE bool settles(const Node &parent, const Call &c, int &score, Move &tableMove) {
		nodes++;
		const Pieces pieces = survivors(c.board);
		if (!(pieces & (ATTACKERS | ATTACKERS << ARMY))) return score = 0, true;
		const bool scout = c.beta - c.alpha == 1;
		if (c.depth > 0) {
			const unsigned key = keyOf(c.board);
			if (const Entry e = memory.table[key % TABLE_SIZE]; e.key == key >> 8) {
				tableMove = e.move, score = e.score - matePlies(e.score, ply + 1);
				if (scout && int(e.depth) >= c.depth && e.bound & (score >= c.beta ? LOWER : UPPER)) return true;
			}
		}
		Evaluator evaluator;
		evaluator.update(network, memory.accumulators[ply], parent.board, parent.move, c.board);
		score = evaluator.evaluate(network, pieces);
		if (ply + 1 == MAX_PLY || (!c.inCheck && c.depth <= 0 && score >= c.beta)) return true;
		if (scout && !c.inCheck && c.depth > 0 && c.beta > -DECISIVE && score - REVERSE_FUTILITY_MARGIN * c.depth >= c.beta) return score = (score + c.beta) / 2, true;
		evaluator.store(memory.accumulators[ply + 1]);
		return false;
	}

	INLINE static int matePlies(int score, int ply) { return abs(score) >= DECISIVE ? sign(score) * ply : 0; }

	INLINE void begin(Node &n, const Call &call, int eval, Move tableMove) {
		static_cast<Call &>(n) = call;
		n.eval = eval, n.best = -MATE, n.moveCount = 0, n.bestMove = n.failedQuiet = NO_MOVE;
		n.pv = n.beta - n.alpha > 1, n.mayPass = n.again = false;
		n.picker.start(tableMove, survivors(n.board));
	}

	// narrow allows a null move, or leaves a quiescence search only the victims that could matter.
	INLINE void narrow(Node &n, Square lastTarget, bool afterPass) {
		if (n.inCheck) return;
		if (n.depth > 0) {
			n.mayPass = !n.pv && !afterPass && n.depth >= NULL_MOVE_DEPTH && n.eval >= n.beta && n.beta > -DECISIVE && survivors(n.board) & MAJORS;
			return;
		}
		n.best = n.eval, n.alpha = max(n.alpha, n.eval);
		n.picker.pending &= __ballot_sync(ALL, n.eval + tables.values[lane()] + DELTA_MARGIN > n.alpha && (n.depth > -RECAPTURES_FROM || n.board == lastTarget));
	}

	// nextChild prepares the node's next search, if it has one.
	INLINE bool nextChild(Node &n, Call &child) {
		if (n.best >= n.beta) return false;
		if (n.mayPass) n.move = passOf(n.board), n.scouting = true, n.triedDepth = max(0, n.depth - NULL_MOVE_REDUCTION);
		if (n.mayPass || n.again) child.board = after(n.board, n.move), child.inCheck = checkers(child.board);
		else if (!nextMove(n, child)) return false;
		const int cost = ply == 0 ? detour : 0;
		child.alpha = -(n.scouting ? n.alpha + 1 : n.beta) - cost, child.beta = -n.alpha - cost, child.depth = n.triedDepth;
		return true;
	}

	INLINE bool nextMove(Node &n, Call &child) {
		const bool mayPrune = ply > 0 && n.best > -DECISIVE;
		for (;;) {
			n.move = n.picker.next(n.board, n.depth <= 0 && mayPrune, n.inCheck, history(), memory.killers[ply]);
			if (!n.move || (n.depth <= 0 && mayPrune && n.picker.stage != Picker::CAPTURES)) return false;
			child.board = after(n.board, n.move);
			if (!isLegal(child.board)) continue;
			child.inCheck = checkers(child.board);
			if (ply == 0 && (detour = repeats(child.board) * DETOUR_COST) && child.inCheck) continue;
			n.moveCount++, n.fullDepth = n.triedDepth = n.depth - 1, n.scouting = n.depth > 0 && n.moveCount > 1;
			if (n.depth <= 0) return true;

			const bool capture = piecesOn(n.board, targetOf(n.move));
			const float lateness = 0.78f + 0.42f * __logf(n.depth) * __logf(n.moveCount) - (capture ? 0 : history().of(n.move) / 9000.f);
			if (mayPrune && prunes(n, capture, child.inCheck, max(0, n.fullDepth - int(lateness)))) continue;
			if (child.inCheck && (n.pv || n.moveCount == 1) && ply < 2 * rootDepth && see(n.board, n.move, 0)) n.triedDepth = ++n.fullDepth;
			if (n.scouting && n.depth > 1) n.triedDepth = min(max(n.fullDepth - int(lateness + (n.pv ? -0.7f : 0.7f) - capture - child.inCheck), 1), n.fullDepth);
			if (!capture && n.moveCount == lane()) n.failedQuiet = n.move;
			return true;
		}
	}

	INLINE bool prunes(Node &n, bool capture, bool check, int reducedDepth) {
		if (capture && n.picker.stage != Picker::BAD_CAPTURES) return false;
		if (!capture && !check && !n.inCheck && !(n.pv && ply == 1) &&
		    (n.moveCount > 3 + n.depth * n.depth || n.eval + FUTILITY_BASE + FUTILITY_MARGIN * reducedDepth <= n.alpha)) {
			n.picker.skipQuiets();
			return true;
		}
		return !see(n.board, n.move, capture || check ? -SHARP_SEE_MARGIN * n.depth : -QUIET_SEE_MARGIN * reducedDepth * reducedDepth);
	}

	// absorb takes in the score of the node's present move.
	INLINE void absorb(Node &n, int score) {
		if (n.mayPass) {
			if (n.mayPass = false; score >= n.beta) n.best = score < DECISIVE ? score : n.beta;
			return;
		}
		n.again = score > n.alpha && n.scouting && (n.triedDepth < n.fullDepth || n.pv);
		if (n.again) {
			n.scouting = n.triedDepth < n.fullDepth, n.triedDepth = n.fullDepth;
			return;
		}
		n.best = max(n.best, score);
		if (score > n.alpha) n.alpha = score, n.bestMove = n.move;
	}

	// finish returns the node's score, and remembers what it has found.
	INLINE int finish(const Node &n) {
		const int best = n.best == -MATE ? ply - MATE : n.best;
		if (n.depth <= 0 || n.moveCount == 0) return best;
		const unsigned key = keyOf(n.board);
		const Bound bound = best >= n.beta ? LOWER : n.bestMove ? EXACT : UPPER;
		if (bound == LOWER && !piecesOn(n.board, targetOf(n.bestMove))) {
			const int bonus = min(HISTORY_PER_DEPTH * n.depth, HISTORY_MAX_BONUS);
			if (n.failedQuiet) history().reward(n.failedQuiet, n.failedQuiet == n.bestMove ? bonus : -bonus);
			if (lane() == 0) memory.killers[ply] = n.bestMove;
		}
		if (lane() == 0) memory.table[key % TABLE_SIZE] = {key >> 8, unsigned(n.depth), unsigned(bound), unsigned(n.bestMove ? n.bestMove : n.picker.tableMove), best + matePlies(best, ply)};
		__syncwarp();
		return best;
	}
};
