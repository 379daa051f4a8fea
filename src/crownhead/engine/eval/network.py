"""The learned evaluation: a small network over the pieces, seen from the side to move.

    pieces -> accumulator of WIDTH sums -> clamp, and multiply in pairs -> MIDDLE -> LAST -> a score

A wider network has more sections of WIDTH sums side by side, which all feed the same middle layer.
Every layer after the first comes in BUCKETS versions, chosen by how far the game has gone.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from crownhead.errors import CrownheadError, quoted
from crownhead.kernels.flags import LONG_KINGS
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Pointer, Record, advanced, aligned, lowest_index, popcount, start_of
from crownhead.kernels.position import BITS, RED, Pos
from crownhead.kernels.vectors import (
    Vector,
    as_floats,
    clamped,
    halves,
    load,
    paired_products,
    store,
    times_matrix,
    total,
)
from crownhead.rules.squares import Squares
from crownhead.rules.values import Rules, rules_name

INPUTS, WIDTH, MIDDLE, LAST, BUCKETS = 4 * BITS, 256, 32, 16, 8
MAX_SECTIONS = 2
SECTIONED = ("first", "first_bias", "second")  # the layers that have a part for each section
HALF = WIDTH // 2
# Fixed point: 1.0 is ONE in the first layer, and WEIGHT_ONE in the second layer's weights.
ONE, WEIGHT_ONE, PRODUCT_SHIFT = 255, 1024, 6
MIDDLE_UNIT = np.float32((1 << PRODUCT_SHIFT) / (ONE * ONE * WEIGHT_ONE))
_PAIR_ROW = 2 * MIDDLE

WEIGHTS_FOLDER = Path(__file__).parent.parent / "weights"
NETWORK = np.dtype(
    [
        ("first", np.int16, (MAX_SECTIONS, INPUTS * WIDTH)),
        ("first_bias", np.int16, (MAX_SECTIONS, WIDTH)),
        ("second", np.int16, (MAX_SECTIONS, BUCKETS, HALF * MIDDLE)),  # by pair of inputs, then output
        ("second_bias", np.float32, (BUCKETS, MIDDLE)),
        ("third", np.float32, (BUCKETS, MIDDLE * LAST)),
        ("third_bias", np.float32, (BUCKETS, LAST)),
        ("out", np.float32, (BUCKETS, LAST)),
        ("out_direct", np.float32, (BUCKETS, MIDDLE)),
        ("out_bias", np.float32, BUCKETS),
        ("scale", np.float32),  # points for each unit of output, so that a man is worth 100
        ("sections", np.int32),
    ],
    align=True,
)
_FIELDS = [name for name in NETWORK.names or () if name != "sections"]


def shape_of(sections: int) -> list[int]:
    return [INPUTS, sections * WIDTH, MIDDLE, LAST, BUCKETS]


def arrays_of(network: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Views of a network's arrays, as its file holds them: with its sections end to end."""
    arrays = {name: network[name][0, ...] for name in _FIELDS}
    for name in SECTIONED:
        arrays[name] = arrays[name][: network["sections"][0]].reshape(-1, *arrays[name].shape[2:])
    return arrays


def read_network(path: Path) -> NDArray[Any]:
    """A network from its .npz file, which holds its `shape` and its arrays."""
    problem = f"{quoted(path, 200)} is not a Crownhead network"
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            arrays = {name: np.asarray(archive[name]) for name in ("shape", *_FIELDS) if name in archive}
    except OSError as error:
        raise CrownheadError(f"cannot read the network {quoted(path, 200)}: {error.strerror or error}") from None
    except Exception:  # a damaged archive can raise nearly anything
        raise CrownheadError(f"{problem}: it is damaged, or not a .npz file") from None
    shapes = [shape_of(sections) for sections in range(1, MAX_SECTIONS + 1)]
    shape = np.ravel(arrays.get("shape", shapes[0])).tolist()  # the first release's files name no shape
    if shape not in shapes:
        raise CrownheadError(f"{problem} of this version: its shape is {quoted(shape)}, not one of {shapes}")
    network = aligned(1, NETWORK)
    network["sections"] = shapes.index(shape) + 1
    for name, expected in arrays_of(network).items():
        array = arrays.get(name)
        if array is None or array.shape != expected.shape or array.dtype.kind not in "iuf":
            raise CrownheadError(f"{problem}: its array {name!r} is missing, or of the wrong size or type")
        if not np.isfinite(array).all():
            raise CrownheadError(f"{problem}: its array {name!r} holds values that are not finite")
        expected[...] = array
    return network


@cache
def shipped_network(rules: Rules) -> NDArray[Any]:
    return read_network(WEIGHTS_FOLDER / f"{rules_name(rules)}.npz")


@kernel
def bucket_of(pos: Pos) -> int:
    pieces = popcount(pos.own | pos.enemy)
    if pos.kings:
        return int(pieces > 5) + int(pieces > 7) + int(pieces > 10)
    return 4 + int(pieces > 10) + int(pieces > 14) + int(pieces > 18)


@kernel
def planes_of(pos: Pos) -> tuple[Squares, Squares, Squares, Squares]:
    return pos.own & ~pos.kings, pos.own & pos.kings, pos.enemy & ~pos.kings, pos.enemy & pos.kings


@kernel
def row_of(plane: int, squares: Squares, turn: int) -> int:
    """The offset of the first-layer weights for the lowest of some squares. For White the board is rotated."""
    index = lowest_index(squares)
    return (plane * BITS + (index if turn == RED else BITS - 1 - index)) * WIDTH


@kernel
def material_term(pos: Pos, rules: int) -> float:
    """A fixed material count, added to the output so that positions unlike the training data score sensibly."""
    kings = popcount(pos.own & pos.kings) - popcount(pos.enemy & pos.kings)
    return 0.3 * (popcount(pos.own) - popcount(pos.enemy)) + (0.3 if rules & LONG_KINGS else 0.1) * kings


@kernel
def _with_plane(sums: Vector, weights: Pointer, plane: int, before: Squares, now: Squares, turn: int) -> Vector:
    added, removed = now & ~before, before & ~now
    while added:
        sums += load(weights, row_of(plane, added, turn), WIDTH)
        added &= added - 1
    while removed:
        sums -= load(weights, row_of(plane, removed, turn), WIDTH)
        removed &= removed - 1
    return sums


@kernel
def _first_layer(s: Record, network: Record, pos: Pos, section: int) -> None:
    """Update a section's accumulator for the pieces that differ from the last position evaluated, and activate it."""
    weights, at = advanced(start_of(network.first), section * INPUTS * WIDTH), (2 * section + pos.turn) * WIDTH
    own_men, own_kings, enemy_men, enemy_kings = planes_of(pos)
    before = advanced(start_of(s.accumulated), 4 * pos.turn)
    sums = load(start_of(s.accumulator), at, WIDTH)
    sums = _with_plane(sums, weights, 0, before[0], own_men, pos.turn)
    sums = _with_plane(sums, weights, 1, before[1], own_kings, pos.turn)
    sums = _with_plane(sums, weights, 2, before[2], enemy_men, pos.turn)
    sums = _with_plane(sums, weights, 3, before[3], enemy_kings, pos.turn)
    store(start_of(s.accumulator), at, sums)
    low, high = halves(clamped(sums + load(start_of(network.first_bias), section * WIDTH, WIDTH), ONE))
    store(start_of(s.hidden), 0, low * high >> PRODUCT_SHIFT)


@kernel
def _pair(s: Record, weights: Pointer, at: int) -> Vector:
    return paired_products(load(weights, at * MIDDLE, _PAIR_ROW), start_of(s.hidden), at)


@kernel
def _middle_sums(s: Record, network: Record, pos: Pos, bucket: int, section: int) -> Vector:
    """One section's part of the middle layer."""
    _first_layer(s, network, pos, section)
    weights = advanced(start_of(network.second), (section * BUCKETS + bucket) * HALF * MIDDLE)
    a = b = c = d = _pair(s, weights, 0) * 0  # independent sums let the multiplications overlap
    for at in range(0, HALF, 8):
        a += _pair(s, weights, at)
        b += _pair(s, weights, at + 2)
        c += _pair(s, weights, at + 4)
        d += _pair(s, weights, at + 6)
    return (a + b) + (c + d)


@kernel
def network_output(s: Record, network: Record, pos: Pos) -> float:
    """The raw output, for the side to move. Its tanh is the expected result, from -1 to 1."""
    bucket = bucket_of(pos)
    sums = _middle_sums(s, network, pos, bucket, 0)
    for section in range(1, network.sections):
        sums += _middle_sums(s, network, pos, bucket, section)
    before = advanced(start_of(s.accumulated), 4 * pos.turn)
    before[0], before[1], before[2], before[3] = planes_of(pos)
    bias = load(start_of(network.second_bias), bucket * MIDDLE, MIDDLE)
    middle = clamped(as_floats(sums) * MIDDLE_UNIT + bias, 1)
    last = clamped(third_layer(network, bucket, middle), 1)
    return final_layer(network, bucket, middle, last) + material_term(pos, s.rules)


@kernel
def third_layer(network: Record, bucket: int, middle: Vector) -> Vector:
    weights = advanced(start_of(network.third), bucket * MIDDLE * LAST)
    return times_matrix(middle, weights, LAST) + load(start_of(network.third_bias), bucket * LAST, LAST)


@kernel
def final_layer(network: Record, bucket: int, middle: Vector, last: Vector) -> float:
    low, high = halves(middle * load(start_of(network.out_direct), bucket * MIDDLE, MIDDLE))
    summed: float = total(last * load(start_of(network.out), bucket * LAST, LAST) + low + high)
    return summed + float(network.out_bias[bucket])
