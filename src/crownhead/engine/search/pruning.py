"""Forward pruning, reductions and extensions. Their margins are in `engine/margins.py`."""

import math

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record
from crownhead.kernels.moves import jumpers
from crownhead.kernels.position import Pos, passed

IIR_DEPTH = 4
"""Internal iterative reduction: from this depth, a node with no stored best move is searched a ply less."""

RFP_MAX_DEPTH = 10
# Late-move pruning: how many moves are searched before the remaining steps are skipped.
LMP_MAX_DEPTH, LMP_BASE, LMP_PER_PLY = 3, 3, 2
FUTILITY_MAX_DEPTH, FUTILITY_MIN_MOVES = 5, 2
THREAT_EXTRA_PLIES = 4

_LOGS = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)], np.int64)


@kernel
def reverse_futility(s: Record, pos: Pos, lead: int, depth: int) -> bool:
    """Whether the static score is far enough above beta to cut off. The margin is wider if a take is threatened."""
    threat = s.rfp_threat if jumpers(passed(pos), s.rules) else 0
    return depth <= RFP_MAX_DEPTH and lead >= int(s.rfp_base + s.rfp_per_ply * depth + threat)


@kernel
def late_move_prune(s: Record, shortfall: int, depth: int, tried: int) -> bool:
    """Whether to skip the remaining steps: many have been tried, or the static score is far below alpha (futility)."""
    if depth <= LMP_MAX_DEPTH and tried >= LMP_BASE + LMP_PER_PLY * depth:
        return True
    margin: int = s.futility_base + s.futility_per_ply * depth
    return depth <= FUTILITY_MAX_DEPTH and tried >= FUTILITY_MIN_MOVES and shortfall >= margin


@kernel
def is_unlikely(s: Record, doubt: int, depth: int) -> bool:
    """Whether the policy doubts a step so much that it is skipped."""
    return bool(doubt > s.doubt_base + s.doubt_per_ply * depth)


@kernel
def late_move_reduction(s: Record, depth: int, tried: int, move_score: int, pv_node: bool) -> int:
    """Plies to take off a late step: more at greater depth, later in the list, and with a worse move score."""
    logs = _LOGS[depth] * _LOGS[min(tried + 1, 127)]
    in_1024ths = s.lmr_base + (logs * s.lmr_logs - move_score * s.lmr_history >> 10)
    return int(max(0, min(depth - 2, in_1024ths >> 10) - pv_node))


@kernel
def extends_threat(s: Record, pos: Pos, ply: int) -> bool:
    """Whether a principal variation goes on for a ply, so that it does not end with a take hanging over it."""
    return bool(ply < s.root_depth + THREAT_EXTRA_PLIES and jumpers(passed(pos), s.rules) != 0)


@kernel
def extends_single_reply(s: Record, count: int, ply: int) -> bool:
    """Whether a forced move in a principal variation is played without using up any depth."""
    return bool(count == 1 and ply < 2 * s.root_depth)
