"""Positions as the kernels hold them: the point of each of 32 pieces, seen by the side to play."""

import torch
from torch import Tensor

FILES, RANKS = 9, 10
POINTS = FILES * RANKS
CAPTURED = POINTS  # in place of a point
ARMY = "KRRCCNNBBAAPPPPP"  # each side's lanes, the side to play's first
LANES = 2 * len(ARMY)


def flipped(point: int) -> int:
    return (RANKS - 1 - point // FILES) * FILES + point % FILES


def mirrored(point: int) -> int:
    return point // FILES * FILES + FILES - 1 - point % FILES


def from_fen(fen: str) -> Tensor:
    rows, side = fen.split()[:2]
    board = "".join("." * int(c) if c.isdigit() else c for row in reversed(rows.split("/")) for c in row)
    if side == "b":
        board = "".join(board[flipped(point)] for point in range(POINTS)).swapcase()
    points = {letter: [point for point in range(POINTS) if board[point] == letter] for letter in ARMY + ARMY.lower()}
    return torch.tensor([points[letter].pop() if points[letter] else CAPTURED for letter in ARMY + ARMY.lower()], dtype=torch.uint8)


class Lessons:
    """A ring of samples with their targets, which self-play fills."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.samples = torch.empty((capacity, LANES), dtype=torch.uint8)
        self.targets = torch.empty(capacity)
        self.count = torch.zeros((), dtype=torch.int64)  # ever added
        self.mirror = torch.tensor([*map(mirrored, range(POINTS)), CAPTURED])

    def draw(self, size: int, first: int, end: int) -> tuple[Tensor, Tensor]:
        """Returns some of the samples in a range, half of them mirrored, and their targets."""
        places = torch.randint(max(first, end - self.capacity), end, (size,)) % self.capacity
        samples = self.samples[places].long()
        samples[: size // 2] = self.mirror[samples[: size // 2]]
        return samples, self.targets[places]
