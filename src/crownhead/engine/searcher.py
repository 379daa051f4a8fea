"""Running a search from Python: its time limit, its threads, and the tables at the root."""

import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from crownhead.engine.deepening import Deepening, Listener
from crownhead.engine.network import read_network, shipped_network
from crownhead.engine.results import Limit, NoMoveError, Result
from crownhead.engine.state import STOP, TABLE_WIN
from crownhead.engine.worker import NO_LIMIT, Workspace
from crownhead.rules.board import Board
from crownhead.rules.values import Move, Verdict
from crownhead.tables.files import Shelf, open_shelf
from crownhead.tables.probing import Entry, probe_moves

_NODES_WITHIN_TABLES = 300_000


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a searcher thinks. The defaults are full strength."""

    threads: int = 1
    tables: bool = True
    learned: bool = True  # or else the hand-written evaluation
    network: Path | None = None  # instead of the shipped one
    selective: bool = True  # or else every move is searched to the same depth
    noise: int = 0  # the most that is added to or taken from an evaluation
    hash_lines: int = 1 << 19


class Searcher:
    """Runs one search at a time, and remembers what it found from one to the next."""

    def __init__(self, style: Style, *, salt: int = 0) -> None:
        self._style = style
        self._network = read_network(style.network) if style.network else None
        self._space = Workspace(threads=style.threads, hash_lines=style.hash_lines)
        self._space.set(selective=style.selective, noise=style.noise, salt=salt)
        self._searching = threading.Lock()
        self._cancelled = False

    def stop(self) -> None:
        """End the search that is running, if any."""
        self._space.shared[STOP] = 1

    def cancel(self) -> None:
        """End the search that is running, and every later one."""
        self._cancelled = True
        self.stop()

    def forget(self) -> None:
        with self._searching:
            self._space.forget()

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
            self._space.shared[STOP] = 0
            if self._cancelled:
                self.stop()
            board, moves = board.copy(), list(among or board.legal_moves)
            shelf = open_shelf(board.rules) if self._style.tables else Shelf.holding({})
            verdicts = probe_moves(board) if len(board.pieces()) <= shelf.pieces else None
            if verdicts:
                # The tables say which moves keep the result. A search without them picks the most natural.
                kept = min((verdicts[move].result for move in moves), key=list(Verdict).index)
                moves = [move for move in moves if verdicts[move].result is kept]
                limit = replace(limit, nodes=min(limit.nodes or NO_LIMIT, _NODES_WITHIN_TABLES))
            self._prepare(board, shelf.directory.ctypes.data, 0 if verdicts else shelf.pieces)

            def judged(results: list[Result]) -> list[Result]:
                return _by_the_tables(results, {move: verdicts[move] for move in moves}) if verdicts else results

            deepening = Deepening(self._space, board, limit, moves, lines)
            tell = (lambda results: listener(judged(results))) if listener else None
            return judged(self._run(deepening, tell, began + limit.time if limit.time else None))

    def _prepare(self, board: Board, directory: int, pieces: int) -> None:
        network = shipped_network(board.rules) if self._style.learned and self._network is None else self._network
        self._space.use(board.rules, network)
        self._space.set(tables=directory, table_pieces=pieces)
        self._space.begin(board)

    def _run(self, deepening: Deepening, listener: Listener | None, deadline: float | None) -> list[Result]:
        """Search on other threads, so that this one can keep the time and hear Ctrl-C."""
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
        threads += [threading.Thread(target=deepening.help, args=(s,), daemon=True) for s in self._space.states[1:]]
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


def _by_the_tables(results: list[Result], verdicts: dict[Move, Entry]) -> list[Result]:
    """Give lines the tables' scores. Unless the search saw the very end, the quickest progress leads a win."""
    if all(entry.result is Verdict.WIN for entry in verdicts.values()) and results[0].score <= TABLE_WIN:
        by_move = {result.move: result for result in results}
        order = sorted(verdicts, key=lambda move: (verdicts[move].distance, move not in by_move))
        results = [by_move.get(move) or replace(results[0], line=(move,)) for move in order[: len(results)]]

    def scored(result: Result) -> Result:
        entry = verdicts[result.move]
        sign = {Verdict.WIN: 1, Verdict.DRAW: 0, Verdict.LOSS: -1}[entry.result]
        return replace(result, score=sign * max(sign * result.score, TABLE_WIN - entry.distance), proven=entry.result)

    return [scored(result) for result in results]
