"""The settings of a searcher."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    """How to search. The defaults are full strength."""

    threads: int = 1
    tables: bool = True
    learned: bool = True  # or else the hand-written evaluation
    network: Path | None = None  # instead of the shipped one
    selective: bool = True  # or else every move is searched to the same depth
    noise: int = 0  # the most that is added to or taken from an evaluation
    tt_buckets: int = 1 << 19  # the transposition table's size, in buckets of 64 bytes: a power of two
