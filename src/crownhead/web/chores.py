"""Slow work that the server hands to another process: `python -m crownhead.web.chores [RULES]`."""

import os
import sys
import threading
from contextlib import suppress

from crownhead.kernels.cache import mark_ready
from crownhead.rules.board import Board
from crownhead.rules.values import Rules, rules_named

TABLE_PIECES = 4


def load_engine() -> None:
    """Compile, or load from disk, all that playing needs."""
    import numpy as np

    from crownhead.engine import warm_up
    from crownhead.engine.searcher import Searcher, SearchOptions
    from crownhead.kernels.position import to_pos
    from crownhead.tables.index import SLOTS, probe_entry

    warm_up(Searcher(SearchOptions(tt_buckets=1)), tables=False)
    probe_entry(np.zeros(SLOTS, np.int64), to_pos(Board("B:W32:B1").position))


def _build_tables(rules: Rules) -> None:
    from crownhead import tables

    if hasattr(os, "nice"):
        os.nice(10)
    tables.build(TABLE_PIECES, rules=rules)


def _end_with_parent() -> None:
    """The server holds the other end of stdin, which closes however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if len(sys.argv) > 1:
        _build_tables(rules_named(sys.argv[1]) or Rules())
    else:
        load_engine()
        with suppress(OSError):
            mark_ready()
