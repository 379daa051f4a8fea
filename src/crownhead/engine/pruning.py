"""What the search may skip or shorten. Margins are in points, 100 to a man."""

import math

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.moves import jumpers
from crownhead.kernels.position import Pos, passed

UNHASHED_DEPTH = 4
"""From this depth, a position with no remembered move is searched a ply less."""

_LOGS = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)], np.int64)


@kernel
def is_safely_ahead(pos: Pos, rules: int, lead: int, depth: int) -> bool:
    """Whether a lead over beta is too big to lose in the plies left. A threatened take calls for more."""
    threat = 35 if jumpers(passed(pos), rules) else 0
    return depth <= 10 and lead >= 22 + 12 * depth + threat


@kernel
def are_the_rest_futile(shortfall: int, depth: int, tried: int) -> bool:
    """Near the horizon: whether enough steps have failed, or alpha is too far off for another to reach."""
    if depth <= 3 and tried >= 3 + 2 * depth:
        return True
    return depth <= 5 and tried >= 2 and shortfall >= 20 + 28 * depth


@kernel
def reduction(depth: int, tried: int, repute: int) -> int:
    """Plies to save on a late step: more when deep, late, and of poor repute."""
    in_1024ths = _LOGS[depth] * _LOGS[min(tried + 1, 127)] + 600 - repute * 7 // 64
    return int(max(0, min(depth - 2, in_1024ths // 1024)))
