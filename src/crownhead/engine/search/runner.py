"""Running the compiled search on its threads."""

import threading
import time

from crownhead.engine.eval.network import read_network, shipped_network
from crownhead.engine.options import SearchOptions
from crownhead.engine.results import Limit, Listener, Result
from crownhead.engine.search.deepening import Deepening
from crownhead.engine.search.state import STOP
from crownhead.engine.search.workspace import Workspace
from crownhead.rules.board import Board
from crownhead.rules.values import Move
from crownhead.tables.files import Tablebase
from crownhead.tables.index import directory_of


class Runner:
    """Owns a workspace, and runs one search at a time in it."""

    def __init__(self, options: SearchOptions, salt: int) -> None:
        self._options = options
        self._network = read_network(options.network) if options.network else None
        self._workspace = Workspace(threads=options.threads, tt_buckets=options.tt_buckets)
        self._workspace.set(selective=options.selective, noise=options.noise, salt=salt)

    def signal_stop(self, stop: bool) -> None:
        self._workspace.shared[STOP] = stop

    def forget(self) -> None:
        self._workspace.forget()

    def run(
        self,
        board: Board,
        limit: Limit,
        moves: list[Move],
        lines: int,
        tablebase: Tablebase,
        listener: Listener | None,
        deadline: float | None,
    ) -> list[Result]:
        network = shipped_network(board.rules) if self._options.learned and self._network is None else self._network
        directory = directory_of(tablebase.bodies)
        self._workspace.use(board.rules, network)
        self._workspace.set(tables=directory.ctypes.data, table_pieces=tablebase.pieces)
        self._workspace.begin(board)
        return self._run(Deepening(self._workspace, board, limit, moves, lines), listener, deadline)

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
            self.signal_stop(True)
            for thread in threads:
                thread.join()
        if errors:
            raise errors[0]
        return deepening.results()
