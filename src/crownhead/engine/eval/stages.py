"""The stages of a game. A network may have separate weights for each."""

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import popcount
from crownhead.kernels.position import Pos

# A stage ends at each of these numbers of pieces. Positions with kings have the first stages.
_WITH_KINGS, _WITHOUT_KINGS = (5, 6, 7, 8, 10, 12, 14, 16, 32), (10, 12, 14, 16, 18, 20, 32)
STAGES = len(_WITH_KINGS) + len(_WITHOUT_KINGS)
GROUPS = 8

_STAGE_WITH_KINGS = np.searchsorted(_WITH_KINGS, range(33))
_STAGE_WITHOUT_KINGS = np.searchsorted(_WITHOUT_KINGS, range(33)) + len(_WITH_KINGS)


@kernel
def stage_of(pos: Pos) -> int:
    pieces = popcount(pos.own | pos.enemy)
    return int(_STAGE_WITH_KINGS[pieces] if pos.kings else _STAGE_WITHOUT_KINGS[pieces])


@kernel
def group_of(pos: Pos) -> int:
    """A coarser division, into GROUPS groups of neighbouring stages."""
    pieces = popcount(pos.own | pos.enemy)
    if pos.kings:
        return int(pieces > 5) + int(pieces > 7) + int(pieces > 10)
    return 4 + int(pieces > 10) + int(pieces > 14) + int(pieces > 18)
