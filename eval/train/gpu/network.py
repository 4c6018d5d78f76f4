"""The network in training. Its inputs are a dense matrix of ones and zeros, which tensor cores multiply faster than rows can be scattered."""

import torch
from torch import Tensor, nn

from samples import ARMY, CAPTURED, FILES, LANES, POINTS, RANKS, flipped, mirrored
from weightfile import INPUT_BUCKETS, KINDS, MAX_OUTPUT, OUTPUT_BUCKETS, OUTPUT_SCALE, PLACEMENTS, Weights

INPUT_LIMIT = 1.9  # keeps the engine's 16-bit accumulators far from overflowing
OUTPUT_LIMIT = MAX_OUTPUT / OUTPUT_SCALE
COLUMN_STEP = 64  # tensor cores want a round number of columns


def can_stand(kind: str, point: int) -> bool:
    rank, off_centre = point // FILES, abs(point % FILES - FILES // 2)
    match kind:
        case "K":
            return rank < 3 and off_centre < 2
        case "A":
            return (rank, off_centre) in {(0, 1), (1, 0), (2, 1)}
        case "B":
            return (rank, off_centre) in {(0, 2), (2, 0), (2, 4), (4, 2)}
        case "P":
            return rank >= RANKS // 2 or (rank >= 3 and off_centre % 2 == 0)
    return True


def placement(kind: str, enemy: bool, point: int) -> int:
    return (2 * KINDS.index(kind) + enemy) * POINTS + point


# Only the placements that can occur have columns. One more takes the captured pieces, and has no weights.
POSSIBLE = [
    placement(kind, enemy, point) for kind in KINDS for enemy in (False, True) for point in range(POINTS) if can_stand(kind, flipped(point) if enemy else point)
]
SPARE_COLUMN = INPUT_BUCKETS * len(POSSIBLE)
COLUMNS = (SPARE_COLUMN // COLUMN_STEP + 1) * COLUMN_STEP


def column_table() -> Tensor:
    """Returns each piece's column by viewer, the point of the viewer's general, lane and point."""
    place = {p: i for i, p in enumerate(POSSIBLE)}
    table = torch.full((2, POINTS, LANES, POINTS + 1), SPARE_COLUMN)
    for viewer in range(2):
        for general in (point for point in range(POINTS) if can_stand("K", point)):
            rank, file = divmod(general, FILES)
            first = (2 * rank + (file == FILES // 2)) * len(POSSIBLE)
            seen = [flipped(point) if viewer else point for point in range(POINTS)]
            images = [mirrored(point) if file > FILES // 2 else point for point in seen]
            placements = [[placement(kind, lane // len(ARMY) != viewer, point) for point in images] for lane, kind in enumerate(2 * ARMY)]
            table[viewer, seen[general], :, :POINTS] = torch.tensor([[first + place[p] if p in place else SPARE_COLUMN for p in row] for row in placements])
    return table


class Network(nn.Module):
    """An input's weights are those that all buckets share, plus its own."""

    def __init__(self, origin: Weights, width: int) -> None:
        """Grows the origin to a width. The new neurons begin with no say in the output."""
        super().__init__()
        new = width - len(origin.biases)
        inputs = origin.inputs[:, POSSIBLE]
        shared = inputs.mean(0)
        self.identity = origin.identity
        self.shared = nn.Parameter(torch.cat([shared, 0.04 * torch.randn(len(POSSIBLE), new)], 1))
        self.own = nn.Parameter(nn.functional.pad(inputs - shared, (0, new)))
        self.biases = nn.Parameter(nn.functional.pad(origin.biases, (0, new), value=0.2))
        self.outputs = nn.Parameter(nn.functional.pad(origin.outputs, (0, new)).clamp(-OUTPUT_LIMIT, OUTPUT_LIMIT))
        self.offsets = nn.Parameter(origin.offsets.clone())
        self.columns = column_table().flatten()
        self.starts = (torch.arange(2).view(2, 1) * POINTS * LANES + torch.arange(LANES)) * (POINTS + 1)

    def forward(self, samples: Tensor) -> Tensor:
        """Returns the log odds of each sample's side to play."""
        generals = samples[:, :: len(ARMY), None] * (LANES * (POINTS + 1))
        columns = self.columns[self.starts + generals + samples[:, None]].view(-1, LANES)
        present = torch.zeros((len(columns), COLUMNS), dtype=torch.bfloat16).scatter_(1, columns, 1)
        inputs = nn.functional.pad((self.own + self.shared).flatten(0, 1).bfloat16(), (0, 0, 0, COLUMNS - SPARE_COLUMN))
        clipped = nn.functional.hardtanh(torch.addmm(self.biases.bfloat16(), present, inputs), 0, 1).view(len(samples), -1)
        # The output weights are coarse, so the others learn to live with their rounding.
        outputs = self.outputs + (self.rounded_outputs() - self.outputs).detach()
        odds = (clipped.square() @ outputs.flatten(1).bfloat16().T).float() + self.offsets
        buckets = ((samples != CAPTURED).sum(1, keepdim=True) - 1) * OUTPUT_BUCKETS // LANES
        return odds.gather(1, buckets).squeeze(1)

    def rounded_outputs(self) -> Tensor:
        return (self.outputs * OUTPUT_SCALE).round() / OUTPUT_SCALE

    @torch.no_grad()
    def clamp(self) -> None:
        self.shared.clamp_(-INPUT_LIMIT, INPUT_LIMIT)
        self.own.clamp_(-INPUT_LIMIT, INPUT_LIMIT)
        self.outputs.clamp_(-OUTPUT_LIMIT, OUTPUT_LIMIT)

    @torch.no_grad()
    def weights(self) -> Weights:
        inputs = torch.zeros((INPUT_BUCKETS, PLACEMENTS, len(self.biases)))
        inputs[:, POSSIBLE] = self.own + self.shared
        return Weights(self.identity, inputs, self.biases.clone(), self.outputs.clone(), self.offsets.clone())
