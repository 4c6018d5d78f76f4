// The kernels, and the C functions by which selfplay.py launches them. Each returns a CUDA error's text, or null.
#include <climits>

#include "game.cuh"

#ifndef BLOCKS_PER_PROCESSOR
#define BLOCKS_PER_PROCESSOR 4
#endif

constexpr int BLOCK = WARPS_PER_BLOCK * LANES, MAX_PERFT_DEPTH = 8;

// Tally counts what all games have done.
struct Tally {
	unsigned long long turns, nodes;
};

// The games share the turns out as they go, so that all stop together.
__global__ void __launch_bounds__(BLOCK, BLOCKS_PER_PROCESSOR)
    playKernel(Game *games, const Network network, const Lessons lessons, int softNodes, Tally *tally, unsigned long long lastTurn) {
	loadTables();
	for (bool more = true; more;) {
		const int nodes = playTurn(games[warp()], network, lessons, softNodes);
		if (lane() == 0) atomicAdd(&tally->nodes, (unsigned long long)nodes), more = atomicAdd(&tally->turns, 1ull) < lastTurn;
		more = __shfl_sync(ALL, int(more), 0);
	}
}

// A probe is asked of many positions, and answers for each what play would make of it.
struct Probe {
	long long leaves; // at a depth
	long long eval;   // by the network, from scratch
	long long drift;  // the most by which an updated evaluation differs from that, after any move
};

INLINE long long perft(Board root, int depth, History &history) {
	struct {
		Board board;
		Picker picker;
	} stack[MAX_PERFT_DEPTH];
	long long leaves = 0;
	stack[0].board = root, stack[0].picker.start(NO_MOVE, survivors(root));
	for (int ply = 0; ply >= 0;) {
		const Board b = stack[ply].board;
		const Move m = stack[ply].picker.next(b, false, checkers(b), history, NO_MOVE);
		if (!m) ply--;
		else if (const Board next = after(b, m); !isLegal(next)) continue;
		else if (ply + 1 == depth) leaves++;
		else stack[++ply].board = next, stack[ply].picker.start(NO_MOVE, survivors(next));
	}
	return leaves;
}

__global__ void probeKernel(Game *games, const Network network, const Sample *positions, int count, int depth, Probe *probes) {
	loadTables();
	if (warp() >= count) return;
	Memory &memory = games[warp()].memory;
	const Board b = boardOf(positions[warp()]);
	Evaluator fresh, updated;
	fresh.refresh(network, b), fresh.store(memory.accumulators[0]);
	Probe probe{perft(b, depth, memory.histories[0]), fresh.evaluate(network, survivors(b)), 0};
	Picker picker;
	picker.start(NO_MOVE, survivors(b));
	while (const Move m = picker.next(b, false, false, memory.histories[0], NO_MOVE)) {
		const Board next = after(b, m);
		fresh.refresh(network, next), updated.update(network, memory.accumulators[0], b, m, next);
		probe.drift = max(int(probe.drift), abs(fresh.evaluate(network, survivors(next)) - updated.evaluate(network, survivors(next))));
	}
	if (lane() == 0) probes[warp()] = probe;
}

static const char *outcome() {
	cudaError_t error = cudaGetLastError();
	if (error == cudaSuccess) error = cudaDeviceSynchronize();
	return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

extern "C" {

int game_bytes() { return sizeof(Game); }
int games_per_processor() { return BLOCKS_PER_PROCESSOR * WARPS_PER_BLOCK; }

const char *play(Game *games, int count, const Network *network, const Lessons *lessons, int softNodes, Tally *tally, unsigned long long lastTurn) {
	playKernel<<<count / WARPS_PER_BLOCK, BLOCK>>>(games, *network, *lessons, softNodes, tally, lastTurn);
	return outcome();
}

const char *probe(Game *games, int count, const Network *network, const Sample *positions, int depth, Probe *probes) {
	probeKernel<<<(count + WARPS_PER_BLOCK - 1) / WARPS_PER_BLOCK, BLOCK>>>(games, *network, positions, count, depth, probes);
	return outcome();
}
}
