"""Improve xiangqi's network on an NVIDIA GPU, by self-play and training in short turns."""

import argparse
import copy
import math
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import torch

import weightfile
from network import Network
from samples import Lessons, from_fen
from selfplay import SelfPlay, build

ROOT = Path(__file__).resolve().parents[3]

BATCH = 32768
TURNS_PER_ROUND = 500_000
FIRST_SAMPLES = 5_000_000  # before any training: the first games to end are the short ones
WINDOW_SHARE = 0.6  # of all samples so far, the latest of which are trained on
WARM_UP_STEPS = 200
DECAY = 0.02
AVERAGED_STEPS = 500  # self-play has the weights' moving average, which is free of the last steps' noise
ANNEALING_SHARE = 0.08  # of the time: at the end there is only training, at a falling rate
REPORTS = 20

PERFT_DEPTH = 3
EVAL_TOLERANCE = 25  # between half floats and bfloat16


@dataclass
class Options:
    out: Path
    origin: Path
    minutes: float
    width: int
    nodes: int
    reuse: float
    rate: float
    result_share: float
    horizon: float


def parse_options() -> Options:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("out", type=Path, help="the weight file to write, which must be new")
    parser.add_argument("--from", dest="origin", type=Path, default=ROOT / "eval/weights/xiangqi.bqw", help="the network to begin with")
    parser.add_argument("--minutes", type=float, default=20, help="how long to run")
    parser.add_argument("--width", type=int, default=768, choices=[256, 512, 768, 1024], help="grow the network to this")
    parser.add_argument("--nodes", type=int, default=300, help="for each move, finish the depth that passes so many nodes")
    parser.add_argument("--reuse", type=float, default=5, help="samples to train on for each new one")
    parser.add_argument("--rate", type=float, default=1e-3, help="the learning rate")
    parser.add_argument("--result-share", type=float, default=0.6, help="how much of the target is what came of the position")
    parser.add_argument("--horizon", type=float, default=12, help="take that from the scores about so many plies later")
    o = Options(**vars(parser.parse_args()))
    if min(o.minutes, o.nodes, o.reuse, o.rate) <= 0 or not 0 <= o.result_share <= 1 or o.horizon < 1:
        parser.error("--result-share is from 0 to 1, --horizon at least 1, and the other numbers above 0")
    if o.out.exists() or not o.out.parent.is_dir():
        parser.error(f"{o.out} must be a new file in a folder that exists")
    return o


def verify(games: SelfPlay, network: Network) -> None:
    """Holds the kernels to the published move counts, and to the trainer's evaluation."""
    rows = [line.split(";") for line in (ROOT / "movegen/testdata/perft.epd").read_text().splitlines() if f";D{PERFT_DEPTH} " in line]
    samples = torch.stack([from_fen(row[0]) for row in rows])
    leaves, evals, drifts = games.probe(samples, PERFT_DEPTH)
    if leaves.tolist() != [int(row[PERFT_DEPTH].split()[1]) for row in rows]:
        raise RuntimeError(f"the kernels count wrong moves: {leaves.tolist()}")
    errors = (evals - network(samples.long()) * weightfile.SCORE_SCALE).abs()
    if max(errors.max(), drifts.max()) > EVAL_TOLERANCE:
        raise RuntimeError(f"the kernels' evaluations are out by {errors.tolist()}, and drift by {drifts.tolist()}")


class Trainer:
    def __init__(self, network: Network, lessons: Lessons) -> None:
        self.network, self.average, self.lessons = network, copy.deepcopy(network), lessons
        self.optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, eps=1e-10, fused=True)
        self.steps = 0
        self.loss = math.nan

    def train(self, steps: int, rate: float) -> None:
        end, total = int(self.lessons.count), torch.zeros(())
        for _ in range(steps):
            self.steps += 1
            self.optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / WARM_UP_STEPS)
            samples, targets = self.lessons.draw(BATCH, int(end * (1 - WINDOW_SHARE)), end)
            loss = torch.nn.functional.mse_loss(self.network(samples).sigmoid(), targets)
            self.optimiser.zero_grad()
            loss.backward()
            self.optimiser.step()
            self.network.clamp()
            total += loss.detach()
            for average, latest in zip(self.average.parameters(), self.network.parameters(), strict=True):
                average.data.lerp_(latest.data, max(1 / AVERAGED_STEPS, min(1, 4 / self.steps)))
        self.loss = float(total) / steps


def learn(o: Options, games: SelfPlay, trainer: Trainer) -> None:
    start, reports, lessons = time.monotonic(), 0, trainer.lessons
    while (elapsed := (time.monotonic() - start) / (60 * o.minutes)) < 1:
        if (left := (1 - elapsed) / ANNEALING_SHARE) < 1 and trainer.steps:
            trainer.train(100, o.rate * left)
        else:
            games.use(trainer.average.weights())
            games.play(TURNS_PER_ROUND, o.nodes, lessons, o.result_share, o.horizon)
            if (due := int(o.reuse * (int(lessons.count) - FIRST_SAMPLES) / BATCH) - trainer.steps) > 0:
                trainer.train(due, o.rate)
        if elapsed * REPORTS >= reports + 1:
            reports += 1
            weightfile.save(trainer.average.weights(), o.out)
            print(
                f"{elapsed:4.0%}: {games.nodes / 1e9:.1f} billion nodes, {games.turns / 1e6:.1f} million turns, {int(lessons.count) / 1e6:.1f} million samples, "
                f"{trainer.steps} steps, loss {trainer.loss:.6f}",
                flush=True,
            )
    weightfile.save(trainer.network.weights(), o.out)


def main() -> None:
    o = parse_options()
    if not torch.cuda.is_available():
        raise RuntimeError("PyTorch finds no NVIDIA GPU")
    torch.set_default_device("cuda")
    origin = weightfile.load(o.origin)
    if len(origin.biases) > o.width:
        raise ValueError(f"{o.origin} is wider than --width")
    network, gpu = Network(origin, o.width), torch.cuda.get_device_properties()
    games = SelfPlay(build(o.width), gpu.multi_processor_count)
    games.use(network.weights())
    verify(games, network)
    learn(o, games, Trainer(network, Lessons(capacity=gpu.total_memory // 80)))


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(f"learn.py: {error}")
