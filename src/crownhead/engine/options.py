"""The settings of a searcher."""

from dataclasses import dataclass
from pathlib import Path

import psutil

from crownhead.errors import CrownheadError

_BUCKETS_A_MEGABYTE = 1 << 14


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    """How to search. The defaults are full strength."""

    threads: int = 1  # the most to use, if there are cores to spare
    tables: bool = True
    learned: bool = True  # or else the hand-written evaluation
    network: Path | None = None  # instead of the shipped one
    selective: bool = True  # or else every move is searched to the same depth
    noise: int = 0  # the most that is added to or taken from an evaluation
    tt_buckets: int = 1 << 19  # the transposition table's size, in buckets of 64 bytes: a power of two


def buckets_in(megabytes: int) -> int:
    """The size of the largest transposition table that fits. It is refused if the machine has not that much memory."""
    if megabytes << 20 > psutil.virtual_memory().total:
        raise CrownheadError(f"a transposition table of {megabytes:,} MB is larger than this machine's memory")
    return _BUCKETS_A_MEGABYTE << (megabytes.bit_length() - 1)
