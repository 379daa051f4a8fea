"""Endgame tables: perfect play with few pieces. Nothing is built unless `build` is called."""

from collections.abc import Callable

from crownhead.rules.values import STANDARD, Rules, Verdict
from crownhead.tables import building
from crownhead.tables.costs import Estimate
from crownhead.tables.probing import Entry, probe, result

__all__ = ["Entry", "Estimate", "Verdict", "build", "estimate", "probe", "result"]


def build(
    pieces: int, *, rules: Rules = STANDARD, distances: bool = True, progress: Callable[[int, int], None] | None = None
) -> None:
    """Build every table of up to so many pieces, checking each entry. Sound tables on disk are kept.

    With `distances=False` the tables hold results alone, and are far smaller. `progress` is told how many entries
    are done, and how many there are, perhaps from worker threads.
    """
    builder = building.build_distances if distances else building.build_results
    builder(pieces, rules, progress or (lambda _done, _total: None))


def estimate(pieces: int, *, rules: Rules = STANDARD, distances: bool = True) -> Estimate:
    """Roughly what `build` has left to do, in entries, bytes and seconds. It has no entries if all is built."""
    return building.estimate(pieces, rules, distances=distances)
