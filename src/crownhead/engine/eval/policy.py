"""The policy: a second small network, which guesses how likely each step is to be the best one.

    pieces -> POLICY_WIDTH sums -> clamp, and multiply in pairs -> a logit for each step

The search tries likely steps first, and spends less on unlikely ones. Takes are not its concern.
"""

from crownhead.engine.eval.network import ONE, POLICY_HALF, POLICY_WIDTH, PRODUCT_SHIFT, input_of, planes_of
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record, start_of
from crownhead.kernels.position import BITS, RED, Pos, origin_index, target_index
from crownhead.kernels.vectors import Vector, clamped, dot, halves, load

_LOGIT_SHIFT = 14  # a hidden value and a weight each hold 1.0 as about 1024
_MULTIPLES_OF_FIVE = sum(1 << distance for distance in range(5, BITS, 5))


@kernel
def step_slot(pos: Pos, move: int) -> int:
    """Which output belongs to a step: by its target, its piece and its direction. For White the board is rotated."""
    origin, target = origin_index(move), target_index(move)
    is_king, diagonal = pos.kings >> origin & 1, _MULTIPLES_OF_FIVE >> abs(target - origin) & 1
    if pos.turn != RED:
        origin, target = BITS - 1 - origin, BITS - 1 - target
    return 8 * target + 4 * is_king + 2 * int(origin < target) + diagonal


@kernel
def policy_sums(network: Record, pos: Pos) -> Vector:
    """The first layer, of integers or of floats. It is narrow enough to be summed afresh for each position."""
    sums = load(start_of(network.policy_bias), 0, POLICY_WIDTH)
    for plane, squares in enumerate(planes_of(pos)):
        while squares:
            row = input_of(plane, squares, pos.turn) * POLICY_WIDTH
            sums += load(start_of(network.policy_first), row, POLICY_WIDTH)
            squares &= squares - 1
    return sums


@kernel
def policy_features(network: Record, pos: Pos) -> Vector:
    low, high = halves(clamped(policy_sums(network, pos), ONE))
    return low * high >> PRODUCT_SHIFT


@kernel
def step_logit(network: Record, features: Vector, pos: Pos, move: int) -> int:
    """In 64ths."""
    weights = load(start_of(network.policy_out), step_slot(pos, move) * POLICY_HALF, POLICY_HALF)
    logit: int = dot(features, weights) >> _LOGIT_SHIFT
    return logit
