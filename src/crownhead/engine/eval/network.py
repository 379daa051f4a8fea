"""The learned evaluation: a small network over the pieces, seen from the side to move.

    pieces -> accumulator of WIDTH sums -> clamp, and multiply in pairs -> MIDDLE -> LAST -> a score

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
from crownhead.kernels.machine import Record, advanced, aligned, lowest_index, popcount, start_of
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
SHAPE = (INPUTS, WIDTH, MIDDLE, LAST, BUCKETS)
_SHAPE_OF_UNMARKED_FILES = (140, 256, 32, 16, 8)
HALF = WIDTH // 2
# Fixed point: 1.0 is ONE in the first layer, and WEIGHT_ONE in the second layer's weights.
ONE, WEIGHT_ONE, PRODUCT_SHIFT = 255, 1024, 6
MIDDLE_UNIT = np.float32((1 << PRODUCT_SHIFT) / (ONE * ONE * WEIGHT_ONE))
_PAIR_ROW = 2 * MIDDLE

WEIGHTS_FOLDER = Path(__file__).parent.parent / "weights"
NETWORK = np.dtype(
    [
        ("first", np.int16, INPUTS * WIDTH),
        ("first_bias", np.int16, WIDTH),
        ("second", np.int16, (BUCKETS, HALF * MIDDLE)),  # by pair of inputs, then output
        ("second_bias", np.float32, (BUCKETS, MIDDLE)),
        ("third", np.float32, (BUCKETS, MIDDLE * LAST)),
        ("third_bias", np.float32, (BUCKETS, LAST)),
        ("out", np.float32, (BUCKETS, LAST)),
        ("out_direct", np.float32, (BUCKETS, MIDDLE)),
        ("out_bias", np.float32, BUCKETS),
        ("scale", np.float32),  # points for each unit of output, so that a man is worth 100
    ],
    align=True,
)
_FIELDS = NETWORK.names or ()


def read_network(path: Path) -> NDArray[Any]:
    """A network from its .npz file, which holds an array for each field of NETWORK, and its `shape`."""
    problem = f"{quoted(path, 200)} is not a Crownhead network"
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            arrays = {name: np.asarray(archive[name]) for name in ("shape", *_FIELDS) if name in archive}
    except OSError as error:
        raise CrownheadError(f"cannot read the network {quoted(path, 200)}: {error.strerror or error}") from None
    except Exception:  # a damaged archive can raise nearly anything
        raise CrownheadError(f"{problem}: it is damaged, or not a .npz file") from None
    shape = np.ravel(arrays.get("shape", _SHAPE_OF_UNMARKED_FILES)).tolist()
    if shape != list(SHAPE):
        raise CrownheadError(f"{problem} of this version: its shape is {quoted(shape)}, not {list(SHAPE)}")
    network = aligned(1, NETWORK)
    for name in _FIELDS:
        array, expected = arrays.get(name), network[name][0]
        if array is None or array.shape != expected.shape or array.dtype.kind not in "iuf":
            raise CrownheadError(f"{problem}: its array {name!r} is missing, or of the wrong size or type")
        if not np.isfinite(array).all():
            raise CrownheadError(f"{problem}: its array {name!r} holds values that are not finite")
        network[name][0] = array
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
def _with_plane(sums: Vector, s: Record, network: Record, plane: int, now: Squares, turn: int) -> Vector:
    before = s.accumulated[turn, plane]
    s.accumulated[turn, plane] = now
    added, removed = now & ~before, before & ~now
    while added:
        sums += load(start_of(network.first), row_of(plane, added, turn), WIDTH)
        added &= added - 1
    while removed:
        sums -= load(start_of(network.first), row_of(plane, removed, turn), WIDTH)
        removed &= removed - 1
    return sums


@kernel
def _first_layer(s: Record, network: Record, pos: Pos) -> None:
    """Update the accumulator for the pieces that differ from the last position evaluated, and activate it."""
    own_men, own_kings, enemy_men, enemy_kings = planes_of(pos)
    sums = load(start_of(s.accumulator), pos.turn * WIDTH, WIDTH)
    sums = _with_plane(sums, s, network, 0, own_men, pos.turn)
    sums = _with_plane(sums, s, network, 1, own_kings, pos.turn)
    sums = _with_plane(sums, s, network, 2, enemy_men, pos.turn)
    sums = _with_plane(sums, s, network, 3, enemy_kings, pos.turn)
    store(start_of(s.accumulator), pos.turn * WIDTH, sums)
    low, high = halves(clamped(sums + load(start_of(network.first_bias), 0, WIDTH), ONE))
    store(start_of(s.hidden), 0, low * high >> PRODUCT_SHIFT)


@kernel
def _pair(s: Record, network: Record, bucket: int, at: int) -> Vector:
    weights = load(start_of(network.second), (bucket * HALF + at) * MIDDLE, _PAIR_ROW)
    return paired_products(weights, start_of(s.hidden), at)


@kernel
def network_output(s: Record, network: Record, pos: Pos) -> float:
    """The raw output, for the side to move. Its tanh is the expected result, from -1 to 1."""
    _first_layer(s, network, pos)
    bucket = bucket_of(pos)
    even = odd = _pair(s, network, bucket, 0) * 0  # two independent sums let the multiplications overlap
    for at in range(0, HALF, 4):
        even += _pair(s, network, bucket, at)
        odd += _pair(s, network, bucket, at + 2)
    bias = load(start_of(network.second_bias), bucket * MIDDLE, MIDDLE)
    middle = clamped(as_floats(even + odd) * MIDDLE_UNIT + bias, 1)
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
