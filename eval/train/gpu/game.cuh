// One warp's self-play: how a game opens and ends, and what its positions are worth to the trainer.
#pragma once

#include "search.cuh"

// An opening is some random plies. One game in so many has a long stretch more, so that endings and odd material occur.
constexpr int LEAST_OPENING = 3, MOST_OPENING = 10, WILD_SHARE = 3, WILD_PLIES = 120, OPENING_TRIES = 400;
// A game is given up once both sides have seen it lost for some plies, but one in so many is played to the mate.
constexpr int HOPELESS_SCORE = 2000, HOPELESS_PLIES = 6, PLAYED_OUT_SHARE = 8;
// It is drawn after so many plies without a capture, or by as few as half of them if the score is level.
constexpr int STALE_CLOCK = 60, STALE_SCORE = 200, LEVEL_SCORE = 40, DRAWING_CLOCK = 120, LONGEST_GAME = 400;

// Sample is each lane's point, as the side to play sees the board.
struct Sample {
	unsigned char points[LANES];
};

// Lessons is a ring of samples that all games add to, and how their targets are made.
struct Lessons {
	Sample *samples;
	float *targets;
	unsigned long long *count; // ever added
	long long capacity;
	float resultShare, horizon;
};

struct Turn {
	Sample position;
	unsigned key;
	short score;
	bool quiet;
};

// Progress is the part of a game that is the same in every lane.
struct Progress {
	unsigned random;
	int plies, clock;
	int lostFor; // plies for which the side to play has been hopeless, or minus those for which the other has
	bool begun, playedOut;

	INLINE unsigned draw(unsigned choices) { return scramble(random += 0x61c88647) % choices; }
};

// Game begins as zeros, but for its random number.
struct Game {
	Progress progress;
	Turn turns[LONGEST_GAME + 1]; // the last in use has only the present position
	Memory memory;
};

INLINE Board boardOf(const Sample &s) { return squareAt(s.points[lane()]); }

INLINE Board startingBoard() {
	constexpr unsigned char points[ARMY] = {4, 0, 8, 19, 25, 1, 7, 2, 6, 3, 5, 27, 29, 31, 33, 35};
	return squareAt(points[lane() % ARMY]) ^ (lane() < ARMY ? 0 : FLIP);
}

// wander plays random moves that give nothing away, and captures more often as it goes on.
INLINE Board wander(Progress &p) {
	Board b = startingBoard();
	const int plies = LEAST_OPENING + p.draw(MOST_OPENING - LEAST_OPENING + 1) + (p.draw(WILD_SHARE) == 0 ? p.draw(WILD_PLIES) : 0);
	for (int ply = 0, tries = 0; ply < plies && tries < OPENING_TRIES; tries++) {
		const Square target = ply > MOST_OPENING && p.draw(8) > 0 ? squareOf(b, ARMY + 1 + p.draw(ARMY - 1)) : squareAt(p.draw(POINTS));
		const Pieces movers = target < CAPTURED ? moversTo(b, target) : 0;
		if (!movers) continue;
		const Move m = moveOf(p.draw(2) ? dearest(movers) : cheapest(movers), target);
		if (const Board next = after(b, m); isLegal(next) && see(b, m, -GOOD_CAPTURE_MARGIN)) b = next, ply++, tries = 0;
	}
	return b;
}

INLINE float chance(int score) { return 1 / (1 + __expf(-float(score) / SCORE_SCALE)); }

// teach adds a finished game's quiet positions to the ring, with targets as eval/train has them. The outcome is for the side that played last.
INLINE void teach(const Game &game, int plies, float outcome, const Lessons &lessons) {
	unsigned long long next = 0;
	if (lane() == 0) {
		for (int i = 0; i < plies; i++) next += game.turns[i].quiet;
		next = atomicAdd(lessons.count, next);
	}
	next = __shfl_sync(ALL, next, 0);
	for (int i = plies - 1; i >= 0; i--) {
		const Turn &turn = game.turns[i];
		const float searched = chance(turn.score);
		if (turn.quiet) {
			const long long place = next++ % lessons.capacity;
			lessons.samples[place].points[lane()] = turn.position.points[lane()];
			if (lane() == 0) lessons.targets[place] = searched + lessons.resultShare * (outcome - searched);
		}
		outcome = 1 - (outcome + (searched - outcome) / lessons.horizon);
	}
}

constexpr float UNDECIDED = -1;

// adjudicate returns the outcome for the side to play, whose search has just ended.
INLINE float adjudicate(Progress &p, Board b, Verdict verdict) {
	const int size = abs(verdict.score);
	p.lostFor = size < HOPELESS_SCORE ? 0 : verdict.score < 0 ? max(-p.lostFor, 0) + 1 : min(-p.lostFor, 0) - 1;
	if (size >= MATE - 2 || (abs(p.lostFor) >= HOPELESS_PLIES && !p.playedOut)) return verdict.score > 0;
	if (!(survivors(b) & (ATTACKERS | ATTACKERS << ARMY))) return 0.5f;
	if (p.clock >= (size < LEVEL_SCORE ? STALE_CLOCK / 2 : size < STALE_SCORE ? STALE_CLOCK : DRAWING_CLOCK)) return 0.5f;
	return p.plies == LONGEST_GAME ? chance(verdict.score) : UNDECIDED;
}

// playTurn returns the nodes that it searched.
INLINE int playTurn(Game &game, const Network &network, const Lessons &lessons, int softNodes) {
	Progress p = game.progress;
	if (!p.begun) {
		game.turns[0].position.points[lane()] = pointOf(wander(p));
		p.plies = p.clock = p.lostFor = 0, p.begun = true, p.playedOut = p.draw(PLAYED_OUT_SHARE) == 0;
	}
	Turn &turn = game.turns[p.plies];
	const Board b = boardOf(turn.position);
	const int earlier = p.plies - 1 - 2 * lane();
	Searcher searcher(network, game.memory, p.plies, earlier >= 0 ? game.turns[earlier].key : 0);
	const Verdict verdict = searcher.think(b, softNodes);

	const bool capture = piecesOn(b, targetOf(verdict.move)), quiet = verdict.move && !capture && !checkers(b);
	const unsigned key = keyOf(b);
	if (lane() == 0) turn.key = key, turn.score = verdict.score, turn.quiet = quiet;
	__syncwarp();
	p.plies++, p.clock = capture ? 0 : p.clock + 1;
	if (const float outcome = adjudicate(p, b, verdict); outcome != UNDECIDED) teach(game, p.plies, outcome, lessons), p.begun = false;
	else game.turns[p.plies].position.points[lane()] = pointOf(after(b, verdict.move));
	if (lane() == 0) game.progress = p;
	__syncwarp();
	return searcher.nodes;
}
