"""The way in to the search. Importing this is light: the first `Searcher` loads the compiled code."""

import threading
import time
from collections.abc import Collection
from dataclasses import replace

from crownhead.engine.options import SearchOptions
from crownhead.engine.results import Limit, Listener, NoMoveError, Result
from crownhead.engine.scores import TABLE_WIN
from crownhead.rules.board import Board, played
from crownhead.rules.values import Move, Verdict
from crownhead.tables.files import Tablebase, open_tablebase
from crownhead.tables.probing import Entry, probe_moves

__all__ = ["SearchOptions", "Searcher", "load_engine"]

_NODES_WITHIN_TABLES = 300_000
_NO_TABLES = Tablebase(0, {})


class Searcher:
    """Runs one search at a time, and keeps its transposition table from one to the next."""

    def __init__(self, options: SearchOptions, *, salt: int = 0) -> None:
        from crownhead.engine.search.runner import Runner  # imported late, because it loads Numba

        self._options = options
        self._runner = Runner(options, salt)
        self._searching = threading.Lock()
        self._cancelled = False

    def stop(self) -> None:
        """End the search that is running, if any."""
        self._runner.signal_stop(True)

    def cancel(self) -> None:
        """End the search that is running, and every later one."""
        self._cancelled = True
        self.stop()

    def forget(self) -> None:
        with self._searching:
            self._runner.forget()

    def search(self, board: Board, limit: Limit, *, among: Collection[Move] | None = None) -> Result:
        return self.analyse(board, limit, among=among)[0]

    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        lines: int = 1,
        among: Collection[Move] | None = None,
        listener: Listener | None = None,
    ) -> list[Result]:
        """The best few lines, best first, that begin with any of some moves."""
        if not board.legal_moves:
            raise NoMoveError(f"{board.turn.title()} has no legal move in {board.fen()}")
        with self._searching:
            began = time.perf_counter()
            self._runner.signal_stop(False)
            if self._cancelled:
                self.stop()
            board, moves = board.copy(), list(among or board.legal_moves)
            tablebase = open_tablebase(board.rules) if self._options.tables else _NO_TABLES
            verdicts = probe_moves(board) if len(board.pieces()) <= tablebase.pieces else None
            if verdicts:
                # The tables say which moves keep the result. A search without them picks the most natural.
                kept = min((verdicts[move].result for move in moves), key=list(Verdict).index)
                moves = [move for move in moves if verdicts[move].result is kept]
                limit = replace(limit, nodes=min(limit.nodes or _NODES_WITHIN_TABLES, _NODES_WITHIN_TABLES))

            def judged(results: list[Result]) -> list[Result]:
                return _with_table_scores(results, {move: verdicts[move] for move in moves}) if verdicts else results

            tell = (lambda results: listener(judged(results))) if listener else None
            deadline = began + limit.time if limit.time else None
            return judged(
                self._runner.run(board, limit, moves, lines, _NO_TABLES if verdicts else tablebase, tell, deadline)
            )


def load_engine() -> None:
    """Compile, or load from disk, all the code that searching and probing the tables need."""
    from crownhead.tables import index  # imported late, because it loads Numba

    index.load()
    board = played(Board("B:WK32:BK1"), "1-5")  # with a move played, so that the history is hashed too
    Searcher(SearchOptions(tables=False, tt_buckets=1)).search(board, Limit(depth=1))


def _with_table_scores(results: list[Result], verdicts: dict[Move, Entry]) -> list[Result]:
    """Give lines the tables' scores. In a win, the shortest distance comes first, unless the search saw the end."""
    if all(entry.result is Verdict.WIN for entry in verdicts.values()) and results[0].score <= TABLE_WIN:
        by_move = {result.move: result for result in results}
        order = sorted(verdicts, key=lambda move: (verdicts[move].distance, move not in by_move))
        results = [by_move.get(move) or replace(results[0], line=(move,)) for move in order[: len(results)]]

    def scored(result: Result) -> Result:
        entry = verdicts[result.move]
        sign = {Verdict.WIN: 1, Verdict.DRAW: 0, Verdict.LOSS: -1}[entry.result]
        return replace(result, score=sign * max(sign * result.score, TABLE_WIN - entry.distance), proven=entry.result)

    return [scored(result) for result in results]
