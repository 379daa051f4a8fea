"""The engine. The first `Engine` on a machine compiles it, which takes a while; later ones load it from disk."""

import math
from collections.abc import Callable
from numbers import Integral

from crownhead.engine.chances import Chances
from crownhead.engine.options import buckets_in
from crownhead.engine.results import Limit, NoMoveError, Result
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.errors import CrownheadError, quoted
from crownhead.rules.board import Board
from crownhead.rules.values import RULE_SETS, Verdict
from crownhead.tables.files import open_tablebase
from crownhead.tables.probing import load_probing

__all__ = ["Chances", "Engine", "Limit", "NoMoveError", "Result", "Verdict"]

MAX_THREADS = 64
MAX_HASH_MB = 65_536


def _whole_number(name: str, value: object, most: float = math.inf) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        allowed = "1 or more" if most == math.inf else f"from 1 to {most}"
        raise CrownheadError(f"{name} must be {allowed}, and a whole number, not {quoted(value)}")
    return int(value)


class Engine:
    """Searches boards under their own rules and history. With `tables`, it uses those that have been built.

    `threads` is the most that it uses: never more than there are free cores. `hash_mb` is the size of its
    transposition table, which is rounded down to a power of two.
    """

    def __init__(self, *, threads: int = 1, tables: bool = True, hash_mb: int = 32) -> None:
        threads, hash_mb = (
            _whole_number("threads", threads, MAX_THREADS),
            _whole_number("hash_mb", hash_mb, MAX_HASH_MB),
        )
        self._searcher = Searcher(SearchOptions(threads=threads, tables=tables, tt_buckets=buckets_in(hash_mb)))
        warm_up(self._searcher, tables=tables)

    def search(self, board: Board, limit: Limit) -> Result:
        """The best move and line. With no legal move it raises `NoMoveError`."""
        return self._searcher.search(board, limit)

    def analyse(
        self, board: Board, limit: Limit, *, lines: int = 3, on_depth: Callable[[list[Result]], None] | None = None
    ) -> list[Result]:
        """The best few lines, best first. `on_depth` is given them after each depth, on another thread."""
        return self._searcher.analyse(board, limit, lines=_whole_number("lines", lines), listener=on_depth)

    def stop(self) -> None:
        """From another thread: make the running search return its best move so far."""
        self._searcher.stop()


def warm_up(searcher: Searcher, *, tables: bool) -> None:
    """Load the code, check the table files and touch the searcher's memory now, so that no timed search has to."""
    searcher.forget()
    for rules in RULE_SETS if tables else ():
        if open_tablebase(rules).reach:
            load_probing()
