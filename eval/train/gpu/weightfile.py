"""Xiangqi's weight file, for the networks WIDTH,mirror,general,outputs=8. eval/internal/model/file.go defines it."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from samples import POINTS

KINDS = "ABCKNPR"  # each has two codes: the viewer's piece, and the enemy's
PLACEMENTS = 2 * len(KINDS) * POINTS
INPUT_BUCKETS, OUTPUT_BUCKETS = 6, 8
INPUT_SCALE, OUTPUT_SCALE, MAX_OUTPUT, SCORE_SCALE = 255, 128, 127, 400

HEADER = struct.Struct("<4sHHQIB43s90sHI")
MAGIC, VERSION, FLIP_RANKS, GAME = b"BQWT", 2, 1, b"xiangqi"


def architecture(width: int) -> bytes:
    return f"{width},mirror,general,outputs={OUTPUT_BUCKETS}".encode()


@dataclass
class Weights:
    """A network in floats, of which 1 is a fully active neuron."""

    identity: int
    inputs: Tensor  # by bucket, placement and neuron
    biases: Tensor
    outputs: Tensor  # by bucket, side and neuron
    offsets: Tensor


def load(path: Path) -> Weights:
    file = path.read_bytes()
    if len(file) < HEADER.size or not file.startswith(MAGIC) or zlib.crc32(file[:-4]) != int.from_bytes(file[-4:], "little"):
        raise ValueError(f"{path} is not a whole weight file")
    _, version, width, identity, _, _, game, text, scale, _ = HEADER.unpack_from(file)
    if (version, game.rstrip(b"\0"), text.rstrip(b"\0")) != (VERSION, GAME, architecture(width)):
        raise ValueError(f"{path} is not a xiangqi network of version {VERSION} and the form WIDTH,mirror,general,outputs={OUTPUT_BUCKETS}")
    body = zlib.decompress(file[HEADER.size : -4], wbits=-zlib.MAX_WBITS)
    numbers = torch.tensor(np.frombuffer(body[: -4 * OUTPUT_BUCKETS], "<i2")).view(-1, width)
    inputs, biases, outputs = numbers.split([INPUT_BUCKETS * PLACEMENTS, 1, 2 * OUTPUT_BUCKETS])
    offsets = torch.tensor(np.frombuffer(body[-4 * OUTPUT_BUCKETS :], "<i4"))
    return Weights(
        identity,
        inputs.view(INPUT_BUCKETS, PLACEMENTS, width) / INPUT_SCALE,
        biases[0] / INPUT_SCALE,
        outputs.view(OUTPUT_BUCKETS, 2, width) / scale,
        offsets / (INPUT_SCALE * scale),
    )


def save(w: Weights, path: Path) -> None:
    def quantised(numbers: Tensor, scale: int, dtype: str) -> bytes:
        return bytes((numbers * scale).round().cpu().numpy().astype(dtype).data)

    width = len(w.biases)
    header = HEADER.pack(MAGIC, VERSION, width, w.identity, INPUT_BUCKETS * PLACEMENTS, FLIP_RANKS, GAME, architecture(width), OUTPUT_SCALE, 0)
    body = (
        quantised(w.inputs, INPUT_SCALE, "<i2")
        + quantised(w.biases, INPUT_SCALE, "<i2")
        + quantised(w.outputs, OUTPUT_SCALE, "<i2")
        + quantised(w.offsets, INPUT_SCALE * OUTPUT_SCALE, "<i4")
    )
    file = header + zlib.compress(body, wbits=-zlib.MAX_WBITS)
    draft = path.with_name(path.name + ".draft")
    draft.write_bytes(file + zlib.crc32(file).to_bytes(4, "little"))
    draft.replace(path)
