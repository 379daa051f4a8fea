"""Endgame tables: perfect play with few pieces. Nothing is built unless `build` is called."""

from collections.abc import Callable

from crownhead.rules.values import STANDARD, Rules, Verdict
from crownhead.tables.probing import Entry, probe

__all__ = ["Entry", "Verdict", "build", "probe"]


def build(pieces: int, *, rules: Rules = STANDARD, progress: Callable[[int, int], None] | None = None) -> None:
    """Build every table of up to so many pieces, checking each entry. Sound tables on disk are kept.

    `progress` is told how many entries are done, and how many there are, from worker threads.
    """
    from crownhead.tables import building  # imported late, because it loads Numba

    building.build(pieces, rules=rules, progress=progress)
