"""Running a search from Python: its time limit, its threads, and the tables at the root."""

import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from crownhead.engine.eval.network import read_network, shipped_network
from crownhead.engine.results import Limit, NoMoveError, Result
from crownhead.engine.scores import TABLE_WIN
from crownhead.engine.search.deepening import Deepening, Listener
from crownhead.engine.search.state import STOP
from crownhead.engine.search.workspace import NO_LIMIT, Workspace
from crownhead.rules.board import Board
from crownhead.rules.values import Move, Verdict
from crownhead.tables.files import Tablebase, open_tablebase
from crownhead.tables.probing import Entry, probe_moves

_NODES_WITHIN_TABLES = 300_000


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


class Searcher:
    """Runs one search at a time, and keeps its transposition table from one to the next."""

    def __init__(self, options: SearchOptions, *, salt: int = 0) -> None:
        self._options = options
        self._network = read_network(options.network) if options.network else None
        self._workspace = Workspace(threads=options.threads, tt_buckets=options.tt_buckets)
        self._workspace.set(selective=options.selective, noise=options.noise, salt=salt)
        self._searching = threading.Lock()
        self._cancelled = False

    def stop(self) -> None:
        """End the search that is running, if any."""
        self._workspace.shared[STOP] = 1

    def cancel(self) -> None:
        """End the search that is running, and every later one."""
        self._cancelled = True
        self.stop()

    def forget(self) -> None:
        with self._searching:
            self._workspace.forget()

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
            self._workspace.shared[STOP] = 0
            if self._cancelled:
                self.stop()
            board, moves = board.copy(), list(among or board.legal_moves)
            tablebase = open_tablebase(board.rules) if self._options.tables else Tablebase.holding({})
            verdicts = probe_moves(board) if len(board.pieces()) <= tablebase.pieces else None
            if verdicts:
                # The tables say which moves keep the result. A search without them picks the most natural.
                kept = min((verdicts[move].result for move in moves), key=list(Verdict).index)
                moves = [move for move in moves if verdicts[move].result is kept]
                limit = replace(limit, nodes=min(limit.nodes or NO_LIMIT, _NODES_WITHIN_TABLES))
            self._prepare(board, tablebase.directory.ctypes.data, 0 if verdicts else tablebase.pieces)

            def judged(results: list[Result]) -> list[Result]:
                return _with_table_scores(results, {move: verdicts[move] for move in moves}) if verdicts else results

            deepening = Deepening(self._workspace, board, limit, moves, lines)
            tell = (lambda results: listener(judged(results))) if listener else None
            return judged(self._run(deepening, tell, began + limit.time if limit.time else None))

    def _prepare(self, board: Board, directory: int, pieces: int) -> None:
        network = shipped_network(board.rules) if self._options.learned and self._network is None else self._network
        self._workspace.use(board.rules, network)
        self._workspace.set(tables=directory, table_pieces=pieces)
        self._workspace.begin(board)

    def _run(self, deepening: Deepening, listener: Listener | None, deadline: float | None) -> list[Result]:
        """Search on other threads, so that this one can enforce the deadline and handle Ctrl-C."""
        finished = threading.Event()
        errors: list[BaseException] = []

        def lead() -> None:
            try:
                deepening.lead(listener)
            except BaseException as error:  # the listener's, for the caller to see
                errors.append(error)
            finally:
                finished.set()

        threads = [threading.Thread(target=lead, daemon=True)]
        threads += [threading.Thread(target=deepening.help, args=(s,), daemon=True) for s in self._workspace.states[1:]]
        for thread in threads:
            thread.start()
        try:
            finished.wait(deadline and min(threading.TIMEOUT_MAX, max(0, deadline - time.perf_counter())))
        finally:
            self.stop()
            for thread in threads:
                thread.join()
        if errors:
            raise errors[0]
        return deepening.results()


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
