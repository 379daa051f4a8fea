"""The engine. The first `Engine` on a machine compiles it, which takes a while; later ones load it from disk."""

from collections.abc import Callable

from crownhead.engine.results import Limit, NoMoveError, Result
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.errors import CrownheadError
from crownhead.rules.board import Board
from crownhead.rules.values import RULE_SETS, Verdict
from crownhead.tables.files import open_tablebase
from crownhead.tables.probing import probe

__all__ = ["Engine", "Limit", "NoMoveError", "Result", "Verdict"]

MAX_THREADS = 64


class Engine:
    """Searches boards under their own rules and history. With `tables`, it uses those that have been built."""

    def __init__(self, *, threads: int = 1, tables: bool = True) -> None:
        if not isinstance(threads, int) or not 1 <= threads <= MAX_THREADS:
            raise CrownheadError(f"threads must be from 1 to {MAX_THREADS}")
        self._searcher = Searcher(SearchOptions(threads=threads, tables=tables))
        warm_up(self._searcher, tables=tables)

    def search(self, board: Board, limit: Limit) -> Result:
        """The best move and line. With no legal move it raises `NoMoveError`."""
        return self._searcher.search(board, limit)

    def analyse(
        self, board: Board, limit: Limit, *, lines: int = 3, on_depth: Callable[[list[Result]], None] | None = None
    ) -> list[Result]:
        """The best few lines, best first. `on_depth` is given them after each depth, on another thread."""
        if not isinstance(lines, int) or lines < 1:
            raise CrownheadError("lines must be 1 or more")
        return self._searcher.analyse(board, limit, lines=lines, listener=on_depth)

    def stop(self) -> None:
        """From another thread: make the running search return its best move so far."""
        self._searcher.stop()


def warm_up(searcher: Searcher, *, tables: bool) -> None:
    """Load the code and check the table files now, so that no timed search has to."""
    board = Board("B:WK32:BK1")
    board.push(board.legal_moves[0])
    searcher.search(board, Limit(depth=1))
    searcher.forget()
    for rules in RULE_SETS if tables else ():
        if open_tablebase(rules).pieces:
            probe(Board(board.position, rules=rules))
