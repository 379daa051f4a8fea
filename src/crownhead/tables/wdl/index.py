"""Where a position stands in a result table.

The board is turned so that Red has the pair's first material. The index then ranks Red's men, White's men, Red's
kings and White's kings as combinations. Entries in which two pieces would share a square are unused.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import lowest_index, popcount
from crownhead.kernels.position import BITS, RED, Pos, as_red, passed
from crownhead.rules.squares import BIT, Squares
from crownhead.tables.index import CHOOSE
from crownhead.tables.material import MAX_PIECES

WHITE_MEN_FROM = 4
"""A white man never stands on the first four squares, so its rank skips them."""

# What the nth piece of a set adds to its rank, by the number of squares skipped and the piece's bit index.
_RANK_TERMS = np.array(
    [
        [[comb(max(0, bit - bit // 9 - skipped), nth + 1) for nth in range(MAX_PIECES)] for bit in range(BITS)]
        for skipped in range(WHITE_MEN_FROM + 1)
    ],
    np.int64,
)


@cache
def sets_by_rank(count: int, squares: range = range(1, 33)) -> NDArray[np.int64]:
    """Every set of so many of some squares, in order of rank."""
    if not count:
        return np.zeros(1, np.int64)
    smaller = sets_by_rank(count - 1, squares)
    return np.concatenate([smaller[: comb(below, count - 1)] | BIT[top] for below, top in enumerate(squares)])


@kernel
def rank_of(chosen: Squares, skipped: int) -> int:
    rank = nth = 0
    while chosen:
        rank += _RANK_TERMS[skipped, lowest_index(chosen), nth]
        chosen &= chosen - 1
        nth += 1
    return rank


@kernel
def sides_of(pos: Pos) -> tuple[Squares, Squares]:
    """Red's pieces and White's."""
    return (pos.own, pos.enemy) if pos.turn == RED else (pos.enemy, pos.own)


@kernel
def men_index(pos: Pos) -> int:
    red, white = sides_of(pos)
    white_sets: int = CHOOSE[28, popcount(white & ~pos.kings)]
    return rank_of(red & ~pos.kings, 0) * white_sets + rank_of(white & ~pos.kings, WHITE_MEN_FROM)


@kernel
def kings_index(pos: Pos) -> int:
    red, white = sides_of(pos)
    white_sets: int = CHOOSE[32, popcount(white & pos.kings)]
    return rank_of(red & pos.kings, 0) * white_sets + rank_of(white & pos.kings, 0)


@kernel
def oriented(pos: Pos) -> Pos:
    """The equivalent position in which Red has more men, or failing that more kings, or failing that the move."""
    own = MAX_PIECES * popcount(pos.own & ~pos.kings) + popcount(pos.own & pos.kings)
    enemy = MAX_PIECES * popcount(pos.enemy & ~pos.kings) + popcount(pos.enemy & pos.kings)
    return as_red(pos) if own >= enemy else passed(as_red(passed(pos)))


@kernel
def index_of(pos: Pos) -> int:
    """The index of an oriented position."""
    king_sets: int = CHOOSE[32, popcount(pos.own & pos.kings)] * CHOOSE[32, popcount(pos.enemy & pos.kings)]
    return men_index(pos) * king_sets + kings_index(pos)
