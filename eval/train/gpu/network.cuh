// The network WIDTH,mirror,general,outputs=8 in half floats. Each lane has a 32nd of the neurons.
#pragma once

#include <cuda_fp16.h>

#include "board.cuh"

constexpr int PIECE_CODES = 14, OUTPUT_BUCKETS = 8, SCORE_SCALE = 400, MAX_SCORE = 20000;

// Slice is the neurons that a lane moves in one access.
struct alignas(16) Slice {
	half2 pairs[4];
};

constexpr int SLICES = WIDTH * sizeof(half) / sizeof(Slice) / LANES;
static_assert(WIDTH % 256 == 0, "a row must divide into whole slices");

struct Row {
	Slice slices[SLICES][LANES];
};

// Network is laid out as in a weight file.
struct Network {
	const Row *inputs, *biases, *outputs;
	const float *offsets;
};

// View is how one side sees the board: 0 is the side to play.
struct View {
	int side, firstInput;
	bool mirrored;

	INLINE View(Board b, int side) : side(side) {
		const Square general = squareOf(b, side * ARMY + GENERAL) ^ side * FLIP;
		firstInput = (2 * rankOf(general) + (fileOf(general) == FILES / 2)) * PIECE_CODES * POINTS;
		mirrored = fileOf(general) > FILES / 2;
	}

	INLINE int input(int piece, Square sq) const {
		// A digit for each lane, from the right: its kind's place among A, B, C, K, N, P and R.
		constexpr unsigned long long kinds = 0x5555500114422663;
		const int code = 2 * int(kinds >> 4 * (piece % ARMY) & 15) + (piece / ARMY ^ side);
		sq ^= side * FLIP;
		return firstInput + code * POINTS + rankOf(sq) * FILES + (mirrored ? FILES - 1 - fileOf(sq) : fileOf(sq));
	}
};

// Accumulator is this lane's share of one side's sums.
struct Accumulator {
	Slice slices[SLICES];

	INLINE void load(const Row &row) {
#pragma unroll
		for (int i = 0; i < SLICES; i++) slices[i] = row.slices[i][lane()];
	}

	INLINE void store(Row &row) const {
#pragma unroll
		for (int i = 0; i < SLICES; i++) row.slices[i][lane()] = slices[i];
	}

	INLINE void add(const Row &row, float factor) {
#pragma unroll
		for (int i = 0; i < SLICES; i++) {
			// An input's row is not soon needed again, so it stays out of the first cache.
			const uint4 bits = __ldcg((const uint4 *)&row.slices[i][lane()]);
			Slice weights;
			memcpy(&weights, &bits, sizeof bits);
#pragma unroll
			for (int j = 0; j < 4; j++) slices[i].pairs[j] = __hfma2(weights.pairs[j], __float2half2_rn(factor), slices[i].pairs[j]);
		}
	}

	INLINE void refresh(const Network &network, Board b, View view) {
		load(*network.biases);
		const int input = view.input(lane(), b);
		for (Pieces pieces = survivors(b); pieces; pieces &= pieces - 1) add(network.inputs[__shfl_sync(ALL, input, dearest(pieces))], 1);
	}

	INLINE float activate(const Row &row) const {
		half2 total = __float2half2_rn(0);
#pragma unroll
		for (int i = 0; i < SLICES; i++) {
			const Slice weights = row.slices[i][lane()];
#pragma unroll
			for (int j = 0; j < 4; j++) {
				const half2 clipped = __hadd2_sat(slices[i].pairs[j], __float2half2_rn(0));
				total = __hfma2(__hmul2(clipped, weights.pairs[j]), clipped, total);
			}
		}
		return __low2float(total) + __high2float(total);
	}
};

// Evaluator has a position's accumulators in registers. They go to memory only if the position's moves are searched.
struct Evaluator {
	Accumulator sides[2];

	INLINE void refresh(const Network &network, Board b) {
		sides[0].refresh(network, b, View(b, 0));
		sides[1].refresh(network, b, View(b, 1));
	}

	// update follows a move from a board whose accumulators were stored.
	INLINE void update(const Network &network, const Row (&stored)[2], Board before, Move m, Board b) {
		const int mover = ARMY + moverOf(m);
		const Square from = squareOf(before, moverOf(m)) ^ FLIP, to = targetOf(m) ^ FLIP;
		const Pieces victim = piecesOn(before, targetOf(m)) >> ARMY;
		const View views[2] = {View(b, 0), View(b, 1)};
#pragma unroll
		for (int side = 0; side < 2; side++) {
			sides[side].load(stored[1 - side]);
			sides[side].add(network.inputs[views[side].input(mover, to)], 1);
			sides[side].add(network.inputs[views[side].input(mover, from)], -1);
		}
		if (victim) {
			sides[0].add(network.inputs[views[0].input(dearest(victim), to)], -1);
			sides[1].add(network.inputs[views[1].input(dearest(victim), to)], -1);
		}
		if (moverOf(m) == GENERAL && from != to) sides[1].refresh(network, b, views[1]);
	}

	INLINE void store(Row (&stored)[2]) const { sides[0].store(stored[0]), sides[1].store(stored[1]); }

	INLINE int evaluate(const Network &network, Pieces pieces) const {
		constexpr int fraction = 16; // lanes can only add integers up
		const int bucket = (__popc(pieces) - 1) * OUTPUT_BUCKETS / LANES;
		const float share = sides[0].activate(network.outputs[2 * bucket]) + sides[1].activate(network.outputs[2 * bucket + 1]) + network.offsets[bucket] / LANES;
		return min(max(__reduce_add_sync(ALL, __float2int_rn(share * SCORE_SCALE * fraction)) / fraction, -MAX_SCORE), MAX_SCORE);
	}
};
