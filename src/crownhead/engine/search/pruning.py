"""Forward pruning and reductions. Margins are in points, 100 to a man."""

import math

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.moves import jumpers
from crownhead.kernels.position import Pos, passed

IIR_DEPTH = 4
"""Internal iterative reduction: from this depth, a node with no stored best move is searched a ply less."""

# Reverse futility pruning. The margin is the base, plus so much a ply, plus more if a take is threatened.
RFP_MAX_DEPTH, RFP_BASE, RFP_PER_PLY, RFP_THREAT = 10, 22, 12, 35
# Late-move pruning: how many moves are searched before the remaining steps are skipped.
LMP_MAX_DEPTH, LMP_BASE, LMP_PER_PLY = 3, 3, 2
# Futility pruning: the margin below alpha at which steps are skipped, once a few moves have been searched.
FUTILITY_MAX_DEPTH, FUTILITY_MIN_MOVES, FUTILITY_BASE, FUTILITY_PER_PLY = 5, 2, 20, 28
# Late-move reductions, in 1024ths of a ply: ln(depth) * ln(move number) plies, plus the base, less the history's part.
LMR_BASE, LMR_HISTORY_64THS = 600, 7

_LOGS = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)], np.int64)


@kernel
def reverse_futility(pos: Pos, rules: int, lead: int, depth: int) -> bool:
    """Whether the static score is far enough above beta to cut off. The margin is wider if a take is threatened."""
    threat = RFP_THREAT if jumpers(passed(pos), rules) else 0
    return depth <= RFP_MAX_DEPTH and lead >= RFP_BASE + RFP_PER_PLY * depth + threat


@kernel
def late_move_prune(shortfall: int, depth: int, tried: int) -> bool:
    """Whether to skip the remaining steps: many have been tried, or the static score is far below alpha (futility)."""
    if depth <= LMP_MAX_DEPTH and tried >= LMP_BASE + LMP_PER_PLY * depth:
        return True
    margin = FUTILITY_BASE + FUTILITY_PER_PLY * depth
    return depth <= FUTILITY_MAX_DEPTH and tried >= FUTILITY_MIN_MOVES and shortfall >= margin


@kernel
def late_move_reduction(depth: int, tried: int, history: int) -> int:
    """Plies to take off a late step: more at greater depth, later in the list, and with a worse history score."""
    in_1024ths = _LOGS[depth] * _LOGS[min(tried + 1, 127)] + LMR_BASE - history * LMR_HISTORY_64THS // 64
    return int(max(0, min(depth - 2, in_1024ths // 1024)))
