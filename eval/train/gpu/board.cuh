// Xiangqi on one warp. Each of the 32 lanes is one piece, and holds its square in a register, so a board
// is an int, a move is two selects, and a question about all the pieces is a ballot.
//
// A board is always seen by the side to play: that has the low 16 lanes, and moves up.
#pragma once

using Square = int;      // a row of 32 and a column, with a margin all round
using Board = Square;    // this lane's piece's
using Pieces = unsigned; // a bit for each lane
using Move = int;        // a lane, and the square that its piece goes to

constexpr int LANES = 32, ARMY = 16, WARPS_PER_BLOCK = 4;
constexpr Pieces ALL = ~0u, OURS = 0xffff, THEIRS = ~OURS;

// An army's lanes, by falling value.
enum { GENERAL = 0, CHARIOTS = 1, CANNONS = 3, HORSES = 5, ELEPHANTS = 7, ADVISORS = 9, SOLDIERS = 11 };
constexpr Pieces MAJORS = (1 << ELEPHANTS) - (1 << CHARIOTS), ATTACKERS = MAJORS | (OURS + 1 - (1 << SOLDIERS));

constexpr int FILES = 9, RANKS = 10, POINTS = FILES * RANKS, ROW = 32, FIRST_ROW = 3, FIRST_COLUMN = 2;
constexpr Square SQUARES = 16 * ROW, FLIP = 15 * ROW, CAPTURED = 2 * SQUARES;
constexpr Move NO_MOVE = 0, MOVES = ARMY * SQUARES;

#define INLINE __device__ __forceinline__
#define PURE __host__ __device__ constexpr

PURE int rowOf(Square sq) { return unsigned(sq) / ROW; }
PURE int columnOf(Square sq) { return unsigned(sq) % ROW; }
PURE int rankOf(Square sq) { return rowOf(sq) - FIRST_ROW; }
PURE int fileOf(Square sq) { return columnOf(sq) - FIRST_COLUMN; }
PURE Square squareAt(int point) { return point == POINTS ? CAPTURED : (point / FILES + FIRST_ROW) * ROW + point % FILES + FIRST_COLUMN; }
PURE int pointOf(Square sq) { return sq >= CAPTURED ? POINTS : rankOf(sq) * FILES + fileOf(sq); }
PURE Move moveOf(int piece, Square to) { return piece * SQUARES + to; }
PURE int moverOf(Move m) { return unsigned(m) / SQUARES; }
PURE Square targetOf(Move m) { return unsigned(m) % SQUARES; }

// The ways to move. They share a word with the 21 points around a target that can block the way to it.
enum Way : unsigned {
	SLIDE = 1u << 21, HORSE_LEAP = SLIDE << 1, ELEPHANT_LEAP = SLIDE << 2, DIAGONAL = SLIDE << 3, STRAIGHT = SLIDE << 4,
	UP = SLIDE << 5, DOWN = SLIDE << 6, SIDEWAYS = SLIDE << 7, FACING = SLIDE << 8,
	BLOCKERS = SLIDE - 1,
};

// Approach is what a piece's offset from a target means.
struct alignas(8) Approach {
	unsigned blocker; // which of the 21 it stands on
	unsigned needs;   // the ways that lead from there to the target, and the blockers on the path
};

constexpr int NO_OFFSET = (RANKS - 1) * ROW + FILES - 1, TOO_FAR = 2 * NO_OFFSET + 1;

// Slot is one quiet move that an army may have. A slider's step counts along its file or rank, and wraps round.
struct alignas(8) Slot {
	signed char piece, step, leg; // a slider's leg is the distance between its line's points
	unsigned way;
};

constexpr int SLOTS_PER_LANE = 4;

struct Tables {
	Approach approaches[TOO_FAR + 1];
	unsigned zones[SQUARES]; // the ways by which one of our pieces may land on a square
	Slot slots[SLOTS_PER_LANE * LANES];
	unsigned ways[LANES];
	int values[LANES];
};

PURE int sign(int n) { return (n > 0) - (n < 0); }

PURE unsigned blockerAt(int up, int right) {
	if (up == 0 && right == 0) return 0;
	if (right == 0) return 1u << ((up + RANKS) % RANKS - 1);
	if (up == 0) return 1u << (RANKS - 1 + (right + FILES) % FILES - 1);
	return up * up == 1 && right * right == 1 ? 1u << (RANKS + FILES - 2 + (up + 1) + (right + 1) / 2) : 0;
}

PURE unsigned needsAt(int up, int right) {
	const int span = up * up + right * right, dy = sign(up), dx = sign(right);
	if (up != 0 && right != 0) return span == 2 ? DIAGONAL : span == 5 ? HORSE_LEAP | blockerAt(dy, dx) : span == 8 ? ELEPHANT_LEAP | blockerAt(dy, dx) : 0;
	if (span == 0) return 0;
	unsigned needs = right == 0 ? SLIDE | FACING : SLIDE;
	if (span == 1) needs |= STRAIGHT | (up < 0 ? UP : up > 0 ? DOWN : SIDEWAYS);
	for (int y = dy, x = dx; y != up || x != right; y += dy, x += dx) needs |= blockerAt(y, x);
	return needs;
}

PURE unsigned zoneAt(int rank, int file) {
	const bool middle = file >= 3 && file <= 5;
	return SLIDE | HORSE_LEAP | UP | DOWN | (rank < RANKS / 2 ? ELEPHANT_LEAP : SIDEWAYS) |
	       (middle && rank < 3 ? DIAGONAL | STRAIGHT : 0) | (middle && rank >= RANKS - 3 ? unsigned(FACING) : 0);
}

constexpr Tables makeTables() {
	Tables t{};
	for (int up = 1 - RANKS; up < RANKS; up++)
		for (int right = 1 - FILES; right < FILES; right++) t.approaches[NO_OFFSET + up * ROW + right] = {blockerAt(up, right), needsAt(up, right)};
	for (int point = 0; point < POINTS; point++) t.zones[squareAt(point)] = zoneAt(point / FILES, point % FILES);

	const struct { int first; unsigned ways; int value; } kinds[] = {
		{GENERAL, STRAIGHT | FACING, 0}, {CHARIOTS, SLIDE, 1000}, {CANNONS, SLIDE, 470}, {HORSES, HORSE_LEAP, 450},
		{ELEPHANTS, ELEPHANT_LEAP, 200}, {ADVISORS, DIAGONAL, 200}, {SOLDIERS, UP | SIDEWAYS, 130},
	};
	for (const auto &kind : kinds)
		for (int piece = kind.first; piece < ARMY; piece++) {
			t.ways[piece] = kind.ways, t.ways[ARMY + piece] = kind.ways & UP ? DOWN | SIDEWAYS : kind.ways;
			t.values[piece] = t.values[ARMY + piece] = kind.value;
		}

	Slot *slot = t.slots;
	const auto add = [&](int piece, int step, int leg, unsigned way) { *slot++ = {(signed char)piece, (signed char)step, (signed char)leg, way}; };
	for (int piece = CHARIOTS; piece < HORSES; piece++) {
		for (int step = 1; step < RANKS; step++) add(piece, step, ROW, SLIDE);
		for (int step = 1; step < FILES; step++) add(piece, step, 1, SLIDE);
	}
	for (int piece = 0; piece < ARMY; piece++)
		for (int up = -2; up <= 2; up++)
			for (int right = -2; right <= 2; right++)
				if (const unsigned way = needsAt(-up, -right) & t.ways[piece] & ~(SLIDE | FACING))
					add(piece, up * ROW + right, way & (HORSE_LEAP | ELEPHANT_LEAP) ? up / 2 * ROW + right / 2 : up * ROW + right, way);
	return t;
}

__device__ const Tables constantTables = makeTables();
__shared__ Tables tables;

// loadTables begins every kernel.
INLINE void loadTables() {
	for (unsigned i = threadIdx.x; i < sizeof(Tables) / sizeof(int); i += blockDim.x) ((int *)&tables)[i] = ((const int *)&constantTables)[i];
	__syncthreads();
}

INLINE int lane() { return threadIdx.x % LANES; }
INLINE int warp() { return blockIdx.x * WARPS_PER_BLOCK + threadIdx.x / LANES; }
INLINE int dearest(Pieces pieces) { return __ffs(pieces) - 1; }
INLINE int cheapest(Pieces pieces) { return LANES - 1 - __clz(pieces); }

INLINE Square squareOf(Board b, int piece) { return __shfl_sync(ALL, b, piece); }
INLINE Pieces piecesOn(Board b, Square sq) { return __ballot_sync(ALL, b == sq); }
INLINE Pieces survivors(Board b) { return __ballot_sync(ALL, b < CAPTURED); }
INLINE int worth(Pieces victim) { return victim ? tables.values[dearest(victim)] : 0; }

INLINE Board without(Board b, int piece) { return lane() == piece ? CAPTURED : b; }

// after makes a move, and turns the board for the other side.
INLINE Board after(Board b, Move m) {
	b = lane() == moverOf(m) ? targetOf(m) : b == targetOf(m) ? CAPTURED : b;
	return __shfl_xor_sync(ALL, b, ARMY) ^ FLIP;
}

// passOf returns the null move: the general's, to where it stands.
INLINE Move passOf(Board b) { return moveOf(GENERAL, squareOf(b, GENERAL)); }

INLINE unsigned scramble(unsigned x) {
	x = (x ^ x >> 16) * 0x9e3779b1u;
	x = (x ^ x >> 15) * 0x85ebca77u;
	return x ^ x >> 13;
}

INLINE unsigned keyOf(Board b) { return __reduce_xor_sync(ALL, b < CAPTURED ? scramble(moveOf(lane(), b)) : 0); }

INLINE Approach approach(Square from, Square target) { return tables.approaches[min(from - target + NO_OFFSET, TOO_FAR)]; }
INLINE unsigned blockersAround(Board b, Square target) { return __reduce_or_sync(ALL, approach(b, target).blocker); }
INLINE bool isCannon(int piece) { return unsigned(piece % ARMY - CANNONS) < HORSES - CANNONS; }

// What a piece would do on a square.
enum Purpose { TO_MOVE, TO_CAPTURE, TO_CHECK };

// reachers returns the pieces of both sides that could go to a square.
INLINE Pieces reachers(Board b, Square target, Purpose purpose) {
	const unsigned needs = approach(b, target).needs, zone = tables.zones[lane() < ARMY ? target : target ^ FLIP];
	const int screens = __popc(needs & blockersAround(b, target));
	const unsigned ways = needs & zone & tables.ways[lane()] & (purpose == TO_CHECK ? ~0u : ~FACING);
	return __ballot_sync(ALL, ways && screens == (purpose != TO_MOVE && isCannon(lane())));
}

INLINE Pieces checkers(Board b) { return reachers(b, squareOf(b, GENERAL), TO_CHECK) & THEIRS; }

// isLegal reports whether the side that has just played has left its general safe.
INLINE bool isLegal(Board b) { return !(reachers(b, squareOf(b, ARMY + GENERAL), TO_CHECK) & OURS); }

// moversTo returns our pieces that have a move to a square, be it legal or not.
INLINE Pieces moversTo(Board b, Square target) {
	const Pieces there = piecesOn(b, target);
	return there & OURS ? 0 : reachers(b, target, there ? TO_CAPTURE : TO_MOVE) & OURS;
}

// see reports whether the exchange that a move begins gains at least a threshold.
INLINE bool see(Board b, Move m, int threshold) {
	const Square target = targetOf(m);
	int surplus = worth(piecesOn(b, target)) - threshold, piece = moverOf(m);
	// The side that has just captured is ahead by the surplus. It stays so if it can spare the piece, or none can take that.
	for (Pieces side = OURS; surplus >= 0; side = ~side) {
		if (surplus >= tables.values[piece]) return side == OURS;
		b = without(b, piece);
		const Pieces attackers = reachers(b, target, TO_CAPTURE), takers = attackers & ~side;
		if (!takers) return side == OURS;
		surplus = tables.values[piece] - surplus - 1, piece = cheapest(takers);
		if (piece % ARMY == GENERAL && attackers & side) return side == OURS;
	}
	return false;
}
