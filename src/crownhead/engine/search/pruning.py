"""Forward pruning and reductions. Margins are in points, 100 to a man."""

import math

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.moves import jumpers
from crownhead.kernels.position import Pos, passed

IIR_DEPTH = 4
"""Internal iterative reduction: from this depth, a node with no stored best move is searched a ply less."""

_LOGS = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)], np.int64)


@kernel
def reverse_futility(pos: Pos, rules: int, lead: int, depth: int) -> bool:
    """Whether the static score is far enough above beta to cut off. The margin is wider if a take is threatened."""
    threat = 35 if jumpers(passed(pos), rules) else 0
    return depth <= 10 and lead >= 22 + 12 * depth + threat


@kernel
def late_move_prune(shortfall: int, depth: int, tried: int) -> bool:
    """Whether to skip the remaining steps: many have been tried, or the static score is far below alpha (futility)."""
    if depth <= 3 and tried >= 3 + 2 * depth:
        return True
    return depth <= 5 and tried >= 2 and shortfall >= 20 + 28 * depth


@kernel
def late_move_reduction(depth: int, tried: int, history: int) -> int:
    """Plies to take off a late step: more at greater depth, later in the list, and with a worse history score."""
    in_1024ths = _LOGS[depth] * _LOGS[min(tried + 1, 127)] + 600 - history * 7 // 64
    return int(max(0, min(depth - 2, in_1024ths // 1024)))
