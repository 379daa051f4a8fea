"""Where a position stands in its table, and how a packed table is read.

There is one table for each material, and it holds positions with Red to move; White's are turned round. The
index ranks Red's men, White's men, Red's kings and White's kings, in that order, as combinations. All the
positions that share their men are therefore neighbours.

An entry is 0 for a draw, the distance for a win, and -1 - distance for a loss.
"""

from collections.abc import Mapping
from math import comb

import numpy as np
from numpy.typing import NDArray

from crownhead.kernels.jit import entry, kernel
from crownhead.kernels.machine import Pointer, bytes_at, lowest_index, popcount, words_at
from crownhead.kernels.position import Pos, as_red, to_pos
from crownhead.rules.squares import BOARD, RED_BACK_ROW, WHITE_BACK_ROW, Squares
from crownhead.rules.values import Position
from crownhead.tables.material import MAX_PIECES, Material

SLOTS = 1 << 12
BLOCK = 512
OFFSET_SHIFT = 4
"""A block's directory word holds the width of its codes in the low bits, and its byte offset above them."""
MISSING = -(1 << 15)
RED_MEN_SQUARES, WHITE_MEN_SQUARES = BOARD ^ WHITE_BACK_ROW, BOARD ^ RED_BACK_ROW
CHOOSE = np.array([[comb(n, k) for k in range(MAX_PIECES)] for n in range(33)], np.int64)


@kernel
def material_slot(pos: Pos) -> int:
    """The material, as three bits for each of: own men, own kings, enemy men, enemy kings."""
    own = popcount(pos.own & ~pos.kings) | popcount(pos.own & pos.kings) << 3
    return own | popcount(pos.enemy & ~pos.kings) << 6 | popcount(pos.enemy & pos.kings) << 9


@kernel
def _append_rank(index: int, chosen: Squares, among: Squares) -> int:
    index *= CHOOSE[popcount(among), popcount(chosen)]
    nth = 1
    while chosen:
        index += CHOOSE[popcount(among & (1 << lowest_index(chosen)) - 1), nth]
        chosen &= chosen - 1
        nth += 1
    return int(index)


@kernel
def index_of(position: Pos) -> int:
    own, enemy, kings, _ = as_red(position)
    free = BOARD & ~((own | enemy) & ~kings)
    men = _append_rank(_append_rank(0, own & ~kings, RED_MEN_SQUARES), enemy & ~kings, WHITE_MEN_SQUARES)
    return _append_rank(_append_rank(men, own & kings, free), enemy & kings, free & ~own)


@kernel
def _short_at(data: Pointer, offset: int) -> int:
    return np.int64(data[offset]) | np.int64(data[offset + 1]) << 8  # type: ignore[return-value]


@kernel
def unpacked(address: int, index: int) -> int:
    """One entry of a packed table. Each block holds fixed-width codes, then the 16-bit values that they stand for."""
    block = words_at(address)[index // BLOCK]
    width, data = block & (1 << OFFSET_SHIFT) - 1, bytes_at(address + (block >> OFFSET_SHIFT))
    bit = index % BLOCK * width
    code = _short_at(data, bit >> 3) >> (bit & 7) & (1 << width) - 1
    return (_short_at(data, BLOCK // 8 * width + 2 * code) ^ 0x8000) - 0x8000


@kernel
def look_up(directory: Pointer, pos: Pos) -> int:
    """The entry for a position of few enough pieces, or MISSING. The directory holds each table's address."""
    if not pos.own:
        return -1
    address = directory[material_slot(pos)]
    return unpacked(address, index_of(pos)) if address else MISSING


@entry
def _entry_at(address: int, pos: Pos) -> int:
    return unpacked(address, index_of(pos))


def address_of(body: memoryview) -> int:
    return np.frombuffer(body, np.uint8).ctypes.data


def directory_of(bodies: Mapping[Material, memoryview]) -> NDArray[np.int64]:
    """Each table's address, by its material's slot. The caller must keep the bodies alive."""
    directory = np.zeros(SLOTS, np.int64)
    for material, body in bodies.items():
        directory[material.slot] = address_of(body)
    return directory


def read_entry(body: memoryview, position: Position) -> int:
    """The entry for a position, from the table of its material."""
    return _entry_at(address_of(body), to_pos(position))


def load() -> None:
    """Compile `read_entry`, or load it from disk, by reading a table of one block of draws."""
    draws = np.array([8 << OFFSET_SHIFT, 0], np.int64)
    _entry_at(draws.ctypes.data, Pos(0, 0, 0, 0))
