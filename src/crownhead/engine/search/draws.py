"""The two draw rules, and the tables, as the search sees them."""

from crownhead.engine.scores import TABLE_WIN
from crownhead.engine.search.state import ROOT
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record, popcount, start_of, words_at
from crownhead.kernels.position import Pos
from crownhead.rules.values import QUIET_PLY_LIMIT
from crownhead.tables.index import MISSING
from crownhead.tables.wdl.layout import CURSED_WIN, DRAW
from crownhead.tables.wdl.lookup import probe_value

UNKNOWN = 1 << 20
_NEAR_THE_LIMIT = 56
_CURSED_SCORE = 20  # a win that the 40-move rule spoils is still better than a dead draw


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
    """The transposition key: the position's own, and whatever else its score depends on."""
    key: int = s.keys[ROOT + ply] ^ s.tt_salt
    if s.quiet[ply] >= ply:  # nothing irreversible has happened since the root, so the game's history matters
        key ^= s.repetition_salt
    return key + int(s.quiet[ply]) if s.quiet[ply] >= _NEAR_THE_LIMIT else key


@kernel
def damped(s: Record, score: int, ply: int) -> int:
    """Scale an evaluation down as quiet plies accumulate, so that the stronger side prefers to make progress."""
    return int(score * (1 - s.quiet[ply] * (0.5 / QUIET_PLY_LIMIT)))


@kernel
def table_score(s: Record, pos: Pos, ply: int) -> int:
    """The score according to the endgame tables, or UNKNOWN.

    They are asked only just after a take or a man move, when neither draw rule has begun to count.
    """
    if popcount(pos.own | pos.enemy) > s.table_pieces or s.quiet[ply]:
        return UNKNOWN
    value = probe_value(words_at(s.tables), pos, s.rules, start_of(s.lookup_moves))
    if value == DRAW:
        return 0
    if value == MISSING:
        return UNKNOWN
    if abs(value) == CURSED_WIN:
        s.inexact = True
        return value * _CURSED_SCORE
    return TABLE_WIN - ply if value > 0 else ply - TABLE_WIN
