"""The two draw rules, and the tables, as the search sees them."""

from crownhead.engine.state import PAST, TABLE_WIN
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record, popcount, words_at
from crownhead.kernels.position import Pos
from crownhead.rules.values import QUIET_PLY_LIMIT
from crownhead.tables.index import MISSING, look_up

UNKNOWN = 1 << 20
_DRAW_IN_SIGHT = 56


@kernel
def is_drawn(s: Record, ply: int) -> bool:
    """One repeat within the search is a draw, since it can be repeated again. The game's own need two."""
    if s.quiet[ply] >= QUIET_PLY_LIMIT:
        return True
    repeats = 0
    for back in range(4, s.quiet[ply] + 1, 2):
        if s.keys[PAST + ply - back] == s.keys[PAST + ply]:
            repeats += 2 if back < ply else 1
    return repeats >= 2


@kernel
def hash_key(s: Record, ply: int) -> int:
    """Close to the 40-move limit, a position's worth depends on the count, so the count joins the key."""
    key: int = s.keys[PAST + ply]
    return key + int(s.quiet[ply]) if s.quiet[ply] >= _DRAW_IN_SIGHT else key


@kernel
def faded(s: Record, score: int, ply: int) -> int:
    """An advantage shrinks while nothing happens, which makes the stronger side get on with it."""
    return int(score * (1 - s.quiet[ply] * (0.5 / QUIET_PLY_LIMIT)))


@kernel
def table_score(s: Record, pos: Pos, ply: int) -> int:
    """What the tables prove, or UNKNOWN."""
    if popcount(pos.own | pos.enemy) > s.table_pieces:
        return UNKNOWN
    found = look_up(words_at(s.tables), pos)
    if found == MISSING:
        return UNKNOWN
    distance = found if found >= 0 else -1 - found
    if found == 0 or s.quiet[ply] + distance > QUIET_PLY_LIMIT:
        return 0
    return TABLE_WIN - ply if found > 0 else ply - TABLE_WIN
