"""The two draw rules, and the tables, as the search sees them."""

from crownhead.engine.scores import TABLE_WIN
from crownhead.engine.search.state import ROOT
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record, popcount, words_at
from crownhead.kernels.position import Pos
from crownhead.rules.values import QUIET_PLY_LIMIT
from crownhead.tables.index import MISSING, look_up

UNKNOWN = 1 << 20
_NEAR_THE_LIMIT = 56


@kernel
def is_drawn(s: Record, ply: int) -> bool:
    """The 40-move rule, or repetition.

    Repeating a position of the search tree counts at once, since the moves can be played again. A position from the
    game, the root included, must have occurred twice before.
    """
    if s.quiet[ply] >= QUIET_PLY_LIMIT:
        return True
    repeats = 0
    for back in range(4, s.quiet[ply] + 1, 2):
        if s.keys[ROOT + ply - back] == s.keys[ROOT + ply]:
            repeats += 2 if back < ply else 1
    return repeats >= 2


@kernel
def tt_key(s: Record, ply: int) -> int:
    """The transposition key. Near the 40-move limit the score depends on the count of quiet plies, so it is added."""
    key: int = s.keys[ROOT + ply]
    return key + int(s.quiet[ply]) if s.quiet[ply] >= _NEAR_THE_LIMIT else key


@kernel
def damped(s: Record, score: int, ply: int) -> int:
    """Scale an evaluation down as quiet plies accumulate, so that the stronger side prefers to make progress."""
    return int(score * (1 - s.quiet[ply] * (0.5 / QUIET_PLY_LIMIT)))


@kernel
def table_score(s: Record, pos: Pos, ply: int) -> int:
    """The score according to the endgame tables, or UNKNOWN."""
    if popcount(pos.own | pos.enemy) > s.table_pieces:
        return UNKNOWN
    found = look_up(words_at(s.tables), pos)
    if found == MISSING:
        return UNKNOWN
    distance = found if found >= 0 else -1 - found
    if found == 0 or s.quiet[ply] + distance > QUIET_PLY_LIMIT:
        return 0
    return TABLE_WIN - ply if found > 0 else ply - TABLE_WIN
