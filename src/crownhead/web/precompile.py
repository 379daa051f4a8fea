"""Slow work that the server hands to another process: `python -m crownhead.web.precompile [RULES PIECES KIND]`.

With no arguments it compiles the engine into the cache. Otherwise it builds endgame tables, of "distances" or
"results", and prints the share that is done as it goes.
"""

import os
import sys
import threading
from contextlib import suppress

from crownhead import tables
from crownhead.engine.searcher import load_engine
from crownhead.errors import CrownheadError
from crownhead.kernels.cache import mark_ready
from crownhead.rules.values import Rules, rules_named


def _exit_with_parent() -> None:
    """The server holds the other end of stdin, which closes however the server ends.

    The pipe is first moved off stdin. On Windows, loading NumPy hangs while a thread is blocked reading stdin.
    """
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _report(done: int, total: int) -> None:
    os.write(sys.stdout.fileno(), f"{done / max(1, total):.4f}\n".encode())  # in one piece: threads share this


def _main(arguments: list[str]) -> None:
    _exit_with_parent()
    if not arguments:
        load_engine()
        with suppress(OSError):
            mark_ready()
        return
    if hasattr(os, "nice"):
        os.nice(10)
    rules, pieces, kind = arguments
    tables.build(int(pieces), rules=rules_named(rules) or Rules(), distances=kind == "distances", progress=_report)


if __name__ == "__main__":
    try:
        _main(sys.argv[1:])
    except (CrownheadError, OSError, KeyboardInterrupt) as error:
        sys.exit(str(error))
