"""Move ordering: the transposition table's move, then by the policy and history heuristics, with a bonus for takes."""

import numpy as np

from crownhead.engine.eval.network import NETWORK
from crownhead.engine.eval.policy import policy_features, step_logit
from crownhead.engine.search.state import PATTERN_BITS
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Pointer, Record, popcount, record_at, start_of
from crownhead.kernels.position import BITS, Pos, origin_index, taken_by, target_index
from crownhead.rules.squares import BIT, RAYS, SQUARES, mask

TRIED = -(1 << 30)
"""The move score of a move that has been searched."""
PRUNED = TRIED - 1
DEFERRED = TRIED // 2
"""Added to the score of a move that another thread is searching, so that it comes last."""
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
def history_index(move: int) -> int:
    """A move's index in the histories: its target square and its direction."""
    origin, target = origin_index(move), target_index(move)
    return 4 * target + 2 * int(origin < target) + ((origin ^ target) & 1)


@kernel
def _pattern_of(pos: Pos, move: int) -> int:
    """A hash of a move and of the pieces near its target square."""
    near: int = _NEIGHBOURS[target_index(move)]
    mixed = (pos.own & near) * 0x1E3779B97F4A7C15 + (pos.enemy & near) * 0x3F58476D1CE4E5B9
    return mixed + (2 * move + pos.turn) * 0x14D049BB133111EB >> 64 - PATTERN_BITS & (1 << PATTERN_BITS) - 1


@kernel
def history_score(s: Record, pos: Pos, move: int, ply: int) -> int:
    slot = history_index(move)
    found: int = s.history[pos.turn, slot] + s.counter_history[pos.turn, s.history_indices[ply + 1], slot]
    return found + int(_PATTERN_WEIGHT * s.pattern_history[_pattern_of(pos, move)])


@kernel
def _with_gravity(value: int, bonus: int) -> int:
    """Add a bonus, which shrinks as the value nears HISTORY_LIMIT."""
    return value + bonus - (value * abs(bonus) >> 13)


@kernel
def _add_bonus(s: Record, pos: Pos, move: int, ply: int, bonus: int) -> None:
    slot, previous, pattern = history_index(move), s.history_indices[ply + 1], _pattern_of(pos, move)
    s.history[pos.turn, slot] = _with_gravity(s.history[pos.turn, slot], bonus)
    s.counter_history[pos.turn, previous, slot] = _with_gravity(s.counter_history[pos.turn, previous, slot], bonus)
    s.pattern_history[pattern] = _with_gravity(s.pattern_history[pattern], bonus)


@kernel
def update_history(s: Record, pos: Pos, top: int, count: int, best: int, depth: int, ply: int) -> None:
    """After a beta cut-off: a bonus for the move that caused it, and a penalty for those tried before it."""
    if count == 1:
        return
    bonus = min(s.history_bonus_per_ply * depth, s.history_max_bonus)
    for index in range(count):
        if index != best and s.move_scores[top + index] == TRIED:
            _add_bonus(s, pos, s.moves[top + index], ply, -bonus)
    _add_bonus(s, pos, s.moves[top + best], ply, bonus)


@kernel
def _fill_doubts(s: Record, pos: Pos, top: int, count: int) -> None:
    """Ask the policy about each step. Takes, which are listed first, are never in doubt."""
    moves, doubts = start_of(s.moves), start_of(s.doubts)
    first_step, end = top, top + count
    while first_step < end and (taken_by(moves[first_step]) or not s.network):
        doubts[first_step] = 0
        first_step += 1
    if first_step == end:
        return
    network = record_at(s.network, NETWORK)
    features, highest = policy_features(network, pos), TRIED
    for at in range(first_step, end):
        doubts[at] = step_logit(network, features, pos, moves[at])
        highest = max(highest, doubts[at])
    for at in range(first_step, end):
        doubts[at] = highest - doubts[at]


@kernel
def score_moves(s: Record, pos: Pos, top: int, count: int, ply: int) -> None:
    moves, move_scores = start_of(s.moves), start_of(s.move_scores)
    _fill_doubts(s, pos, top, count)
    for at in range(top, top + count):
        taken = taken_by(moves[at])
        gain = 2 * popcount(taken) + popcount(taken & pos.kings)
        move_scores[at] = gain * HISTORY_LIMIT + history_score(s, pos, moves[at], ply) - s.doubt_weight * s.doubts[at]


@kernel
def pick_move(move_scores: Pointer, count: int) -> int:
    best, most = 0, move_scores[0]
    for index in range(1, count):
        if move_scores[index] > most:
            best, most = index, move_scores[index]
    return best
