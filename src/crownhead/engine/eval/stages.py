"""The stages of a game. A network has separate weights for each stage, or for each group of neighbouring stages."""

import numpy as np

from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import popcount
from crownhead.kernels.position import Pos

# A stage ends at each of these numbers of pieces. Positions with kings have the first stages.
_WITH_KINGS, _WITHOUT_KINGS = (5, 6, 7, 8, 10, 12, 14, 16, 32), (10, 12, 14, 16, 18, 20, 32)
_GROUP_OF_STAGE = (0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 5, 5, 6, 6, 7, 7)
STAGES, _GROUPS = len(_GROUP_OF_STAGE), len(set(_GROUP_OF_STAGE))

_STAGE_WITH_KINGS = np.searchsorted(_WITH_KINGS, range(33))
_STAGE_WITHOUT_KINGS = np.searchsorted(_WITHOUT_KINGS, range(33)) + len(_WITH_KINGS)


@kernel
def stage_of(pos: Pos) -> int:
    pieces = popcount(pos.own | pos.enemy)
    return int(_STAGE_WITH_KINGS[pieces] if pos.kings else _STAGE_WITHOUT_KINGS[pieces])


def bucket_count(sections: int) -> int:
    return max(sections, _GROUPS)


def _section_and_bucket(sections: int, stage: int) -> tuple[int, int]:
    bucket = stage if sections == STAGES else _GROUP_OF_STAGE[stage]
    return bucket * sections // bucket_count(sections), bucket


PARTS = np.array([[_section_and_bucket(sections, stage) for stage in range(STAGES)] for sections in range(STAGES + 1)])
"""The section and the bucket that serve a stage, by the network's number of sections and then by the stage."""


@kernel
def parts_for(pos: Pos, sections: int) -> tuple[int, int]:
    stage = stage_of(pos)
    return int(PARTS[sections, stage, 0]), int(PARTS[sections, stage, 1])
