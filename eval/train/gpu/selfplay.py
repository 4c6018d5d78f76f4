"""Builds selfplay.cu, and plays its games."""

import ctypes
import subprocess
import tempfile
from ctypes import c_float, c_longlong, c_void_p
from pathlib import Path

import torch
from torch import Tensor

from samples import Lessons
from weightfile import Weights


class NetworkArgument(ctypes.Structure):
    _fields_ = [("inputs", c_void_p), ("biases", c_void_p), ("outputs", c_void_p), ("offsets", c_void_p)]


class LessonsArgument(ctypes.Structure):
    _fields_ = [("samples", c_void_p), ("targets", c_void_p), ("count", c_void_p), ("capacity", c_longlong), ("result_share", c_float), ("horizon", c_float)]


def build(width: int) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, "selfplay.so"), Path(__file__).with_name("selfplay.cu")
        subprocess.run(["nvcc", "-std=c++20", "-O3", "-arch=native", f"-DWIDTH={width}", "-shared", "-Xcompiler=-fPIC", "-o", library, source], check=True)
        return ctypes.CDLL(str(library))


def address(tensor: Tensor) -> c_void_p:
    return c_void_p(tensor.data_ptr())


def succeed(error: bytes | None) -> None:
    if error:
        raise RuntimeError(f"CUDA: {error.decode()}")


class SelfPlay:
    """As many games as the processors hold at once. They go on from one call to the next, with whatever weights are then given."""

    def __init__(self, kernels: ctypes.CDLL, processors: int) -> None:
        self.kernels = kernels
        kernels.play.restype = kernels.probe.restype = ctypes.c_char_p
        self.games = torch.zeros((processors * kernels.games_per_processor(), kernels.game_bytes() // 4), dtype=torch.int32)
        self.games[:, 0].random_()
        self.tally = torch.zeros(2, dtype=torch.int64)

    @property
    def turns(self) -> int:
        return int(self.tally[0])

    @property
    def nodes(self) -> int:
        return int(self.tally[1])

    def use(self, w: Weights) -> None:
        self.layers = [w.inputs.half(), w.biases.half(), w.outputs.half(), w.offsets]
        self.network = ctypes.pointer(NetworkArgument(*map(address, self.layers)))

    def play(self, turns: int, soft_nodes: int, lessons: Lessons, result_share: float, horizon: float) -> None:
        ring = LessonsArgument(address(lessons.samples), address(lessons.targets), address(lessons.count), lessons.capacity, result_share, horizon)
        last_turn = c_longlong(self.turns + turns)
        succeed(self.kernels.play(address(self.games), len(self.games), self.network, ctypes.byref(ring), soft_nodes, address(self.tally), last_turn))

    def probe(self, samples: Tensor, depth: int) -> tuple[Tensor, ...]:
        """Returns each sample's perft, its evaluation, and the most by which an evaluation drifts in one move."""
        assert len(samples) <= len(self.games)
        probes = torch.zeros((len(samples), 3), dtype=torch.int64)
        succeed(self.kernels.probe(address(self.games), len(samples), self.network, address(samples), depth, address(probes)))
        return probes.unbind(1)
