"""Which move to try next, learned from the cut-offs of this search."""

import numpy as np

from crownhead.engine.state import PATTERN_BITS
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Pointer, Record, popcount, start_of
from crownhead.kernels.position import BITS, Pos, taken_by
from crownhead.rules.squares import BIT, RAYS, SQUARES, mask

TRIED = -(1 << 30)
DEFERRED = TRIED // 2
HISTORY_LIMIT = 1 << 13
_PATTERN_WEIGHT = 3


def _neighbourhoods() -> list[int]:
    """For each bit: the squares one step away, and those one step beyond them."""
    near = {square: {n for ray in RAYS[square].values() for n in ray[:1]} for square in SQUARES}
    found = [0] * BITS
    for square in SQUARES:
        found[BIT[square].bit_length() - 1] = mask(near[square].union(*(near[n] for n in near[square])))
    return found


_NEIGHBOURS = np.array(_neighbourhoods(), np.int64)


@kernel
def slot_of(move: int) -> int:
    """A small number for a move: where it ends, and from which way it comes."""
    origin, target = move & 63, move >> 6 & 63
    return 4 * target + 2 * int(origin < target) + ((origin ^ target) & 1)


@kernel
def _pattern_of(pos: Pos, move: int) -> int:
    near: int = _NEIGHBOURS[move >> 6 & 63]
    mixed = (pos.own & near) * 0x1E3779B97F4A7C15 + (pos.enemy & near) * 0x3F58476D1CE4E5B9
    return mixed + (2 * move + pos.turn) * 0x14D049BB133111EB >> 64 - PATTERN_BITS & (1 << PATTERN_BITS) - 1


@kernel
def reputation(s: Record, pos: Pos, move: int, ply: int) -> int:
    slot = slot_of(move)
    found: int = s.history[pos.turn, slot] + s.replies[pos.turn, s.slots[ply + 1], slot]
    return found + int(_PATTERN_WEIGHT * s.patterns[_pattern_of(pos, move)])


@kernel
def _nudged(value: int, bonus: int) -> int:
    return value + bonus - (value * abs(bonus) >> 13)


@kernel
def _reward(s: Record, pos: Pos, move: int, ply: int, bonus: int) -> None:
    slot, previous, pattern = slot_of(move), s.slots[ply + 1], _pattern_of(pos, move)
    s.history[pos.turn, slot] = _nudged(s.history[pos.turn, slot], bonus)
    s.replies[pos.turn, previous, slot] = _nudged(s.replies[pos.turn, previous, slot], bonus)
    s.patterns[pattern] = _nudged(s.patterns[pattern], bonus)


@kernel
def learn_from_cutoff(s: Record, pos: Pos, top: int, count: int, best: int, depth: int, ply: int) -> None:
    """Reward the move that refuted a position, and blame those tried before it."""
    if count == 1:
        return
    bonus = min(400 * depth, 2000)
    for index in range(count):
        if index != best and s.promise[top + index] == TRIED:
            _reward(s, pos, s.moves[top + index], ply, -bonus)
    _reward(s, pos, s.moves[top + best], ply, bonus)


@kernel
def rate_moves(s: Record, pos: Pos, top: int, count: int, ply: int) -> None:
    moves, promise = start_of(s.moves), start_of(s.promise)
    for at in range(top, top + count):
        taken = taken_by(moves[at])
        gain = 2 * popcount(taken) + popcount(taken & pos.kings)
        promise[at] = gain * HISTORY_LIMIT + reputation(s, pos, moves[at], ply)


@kernel
def most_promising(promise: Pointer, count: int) -> int:
    best, most = 0, promise[0]
    for index in range(1, count):
        if promise[index] > most:
            best, most = index, promise[index]
    return best
