"""Slow work that the server hands to another process: `python -m crownhead.web.chores [RULES]`."""

import os
import sys
import threading
from contextlib import suppress

from crownhead.engine.searcher import load_engine
from crownhead.kernels.cache import mark_ready
from crownhead.rules.values import Rules, rules_named

TABLE_PIECES = 4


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
