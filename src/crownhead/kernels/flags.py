"""A rule set as one integer, as kernels and table files hold it. This module does not import Numba."""

from crownhead.rules.values import Rules

FORCED_TAKE, LONG_KINGS, MEN_JUMP_BACK = 1, 2, 4


def to_flags(rules: Rules) -> int:
    settings = {FORCED_TAKE: rules.forced_take, LONG_KINGS: rules.long_kings, MEN_JUMP_BACK: rules.men_jump_back}
    return sum(flag for flag, is_on in settings.items() if is_on)
