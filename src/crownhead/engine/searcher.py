"""Iterative deepening from Python: limits, threads, several lines, and the tables at the root."""

import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from crownhead.engine.network import read_network, shipped_network
from crownhead.engine.results import Limit, NoMoveError, Result
from crownhead.engine.search import search_to_depth
from crownhead.engine.state import MAX_DEPTH, PROVEN, STOP, TABLE_WIN, WIN
from crownhead.engine.worker import NO_LIMIT, Workspace
from crownhead.kernels.machine import Record
from crownhead.kernels.perft import move_codes
from crownhead.kernels.position import to_code, to_pos
from crownhead.rules.board import Board
from crownhead.rules.values import Move, Verdict
from crownhead.tables.files import Shelf, open_shelf
from crownhead.tables.probing import Entry, probe_moves

Listener = Callable[[list[Result]], None]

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

            deepening = _Deepening(self._space, board, limit, moves, lines)
            tell = (lambda results: listener(judged(results))) if listener else None
            return judged(self._run(deepening, tell, began + limit.time if limit.time else None))

    def _prepare(self, board: Board, directory: int, pieces: int) -> None:
        network = shipped_network(board.rules) if self._style.learned and self._network is None else self._network
        self._space.use(board.rules, network)
        self._space.set(tables=directory, table_pieces=pieces)
        self._space.begin(board)

    def _run(self, deepening: "_Deepening", listener: Listener | None, deadline: float | None) -> list[Result]:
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


class _Deepening:
    """One search of one position, a ply deeper each time."""

    def __init__(self, space: Workspace, board: Board, limit: Limit, moves: list[Move], lines: int) -> None:
        self.space, self.board, self.limit, self.pos = space, board, limit, to_pos(board.position)
        self.codes = move_codes(board)
        wanted = {to_code(move) for move in moves}
        self.allowed = [at for at, code in enumerate(self.codes) if code in wanted and self.codes.index(code) == at]
        self.lines = min(lines, len(self.allowed))
        self.fallback = Result(line=(moves[0],), score=0, proven=None, depth=0, nodes=0)
        self.best: list[Result] = []
        self.depth = 1

    def results(self) -> list[Result]:
        nodes = sum(int(state["nodes"]) for state in self.space.states)
        return [replace(result, nodes=nodes) for result in self.best or [self.fallback]]

    def lead(self, listener: Listener | None) -> None:
        state = self.space.states[0]
        state["node_limit"] = NO_LIMIT  # however few nodes are allowed, look at every move once
        for self.depth in range(1, min(self.limit.depth or MAX_DEPTH, MAX_DEPTH) + 1):  # noqa: B020
            self._iterate(state)
            if state["stopped"]:
                return
            if listener:
                listener(self.results())
            if all(map(_is_final, self.best)):
                return
            if self.limit.nodes:
                state["node_limit"] = min(NO_LIMIT, self.limit.nodes // len(self.space.states))

    def help(self, state: Record) -> None:
        """Search the same tree, to fill the hash table ahead of the leader."""
        self._aim(state, self.allowed, None)
        depth = 0
        while not state["stopped"] and depth < MAX_DEPTH:
            depth = max(depth + 1, self.depth)
            search_to_depth(state, self.pos, depth)

    def _aim(self, state: Record, indices: list[int], last: Result | None) -> None:
        state["root_skipped"][: len(self.codes)] = True
        state["root_skipped"][indices] = False
        state["root_index"] = self.codes.index(to_code(last.move)) if last else -1
        state["root_score"] = last.score if last else 0
        state["line_ends"][0] = 0

    def _iterate(self, state: Record) -> None:
        found: list[Result] = []
        left, earlier = self.allowed.copy(), self.best.copy()
        while len(found) < self.lines and not state["stopped"]:
            self._aim(state, left, earlier[0] if earlier else None)
            search_to_depth(state, self.pos, self.depth)
            if state["line_ends"][0]:
                found.append(self._result(state))
                left.remove(state["root_index"])
                if earlier and earlier[0].line[: len(found[-1].line)] == found[-1].line and state["stopped"]:
                    found[-1] = replace(found[-1], line=earlier[0].line)  # a cut-off leaves only the line's head
                earlier = [result for result in earlier if result.move != found[-1].move]
        self.best = (sorted(found, key=lambda result: -result.score) + earlier)[: self.lines]

    def _result(self, state: Record) -> Result:
        board = Board(self.board.position, rules=self.board.rules)
        for code in state["lines"][0, : state["line_ends"][0]].tolist():
            board.push(next(move for move in board.legal_moves if to_code(move) == code))
        score, certain = int(state["root_score"]), not state["guessed"] and not state["stopped"]
        proven = Verdict.WIN if score > PROVEN else Verdict.LOSS if score < -PROVEN else None
        proven = proven or (Verdict.DRAW if certain else None)
        return Result(line=board.moves, score=score, proven=proven, depth=self.depth, nodes=0)


def _is_final(result: Result) -> bool:
    """Whether a proof has been found, and looked past far enough that a quicker one is unlikely."""
    size = abs(result.score)
    plies = 0 if result.proven is Verdict.DRAW else (WIN if size > TABLE_WIN else TABLE_WIN) - size + 2
    return result.proven is not None and result.depth >= plies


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
