"""Mining puzzles from self-play: positions just after a blunder, where exactly one move wins."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import count

import numpy as np

from crownhead import pdn
from crownhead.coach.lines import Line
from crownhead.coach.progress import DIFFICULTIES
from crownhead.engine.eval.network import shipped_network
from crownhead.engine.results import Limit
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.kernels.position import Pos, to_position
from crownhead.lab.jobs import results
from crownhead.lab.selfplay import Batch, play_batch
from crownhead.pdn.game import RESULTS
from crownhead.rules.board import Board, played
from crownhead.rules.values import Move, Rules

WINNING, NOT_WINNING = 100, 25
QUICK_NODES, DEEP_NODES = 3_000, 300_000
_SHARES = dict(zip(DIFFICULTIES, (0.3, 0.25, 0.2, 0.17, 0.08), strict=True))
_KEPT = {"best-take": 0.12, "win-a-piece": 0.25}  # these are so common that they would crowd out the shots
_MAX_PLIES = 9
_MAX_EMPTY_TASKS = 30


@dataclass(frozen=True)
class MiningTask:
    """One task: the puzzles in a batch of games, at most so many of each difficulty."""

    rules: Rules
    seed: int
    wanted: dict[int, int]


def only_winning_move(searcher: Searcher, board: Board, nodes: int) -> Move | None:
    best = searcher.search(board, Limit(nodes=nodes))
    others = [move for move in board.legal_moves if move != best.move]
    if best.score < WINNING or (
        others and searcher.search(board, Limit(nodes=nodes), among=others).score > NOT_WINNING
    ):
        return None
    return best.move


def _solution(searcher: Searcher, start: Board) -> Line | None:
    """The only winning moves, against the best defence, until the solver is pieces up or has won."""
    board = start
    while len(board.moves) < _MAX_PLIES and (move := only_winning_move(searcher, board, QUICK_NODES)):
        board = played(board, move)
        line = Line.of(start, board.moves)
        if not board.legal_moves or (line.gain(len(line.moves)) > 0 and line.is_settled(len(line.moves))):
            return line
        board = played(board, searcher.search(board, Limit(nodes=QUICK_NODES)).move)
        if not board.legal_moves:
            break
    return None


def _holds_up(searcher: Searcher, line: Line) -> bool:
    turns = range(0, len(line.moves), 2)
    return all(only_winning_move(searcher, line.boards[ply], DEEP_NODES) == line.moves[ply] for ply in turns)


def _theme(line: Line) -> str:
    plies = len(line.moves)
    if line.shuts_in(line.us.opponent):
        return "shut-in"
    if line.moves[0].taken:
        return "best-take" if sum(bool(move.taken) for move in line.boards[0].legal_moves) > 1 else "win-a-piece"
    if line.lost(plies):
        return "two-for-one" if (plies, line.lost(plies), line.won(plies)) == (3, 1, 2) else "shot"
    return "trap" if plies == 3 and line.is_trapped(2) else "win-a-piece"


def _difficulty(line: Line) -> int:
    """By how far the solver must see, and how crowded the board is."""
    plies, pieces = len(line.moves), len(line.boards[0].pieces())
    if plies <= 3:
        return 1 if pieces <= 10 or (plies == 1 and pieces <= 14) else 2
    return 3 + (pieces > 14 or not line.lost(plies)) if plies == 5 else 4 + (pieces > 12 or plies > 7)


def _positions_after_blunders(task: MiningTask) -> Iterator[Board]:
    samples = play_batch(Batch(task.rules, shipped_network(task.rules), 30_000, 20, task.seed))
    value, ongoing = samples["value"], ~samples["last"]
    for at in np.flatnonzero((value[1:] > 0.55) & (value[:-1] > -0.35) & ongoing[:-1] & ongoing[1:]) + 1:
        pos = Pos(*(int(samples[at][field]) for field in Pos._fields))
        yield Board(to_position(pos), rules=task.rules)


def mine_batch(task: MiningTask) -> list[str]:
    searcher, wanted, found = Searcher(SearchOptions(tables=False, tt_buckets=1 << 16)), Counter(task.wanted), []
    chance = random.Random(task.seed)
    for board in _positions_after_blunders(task):
        line = _solution(searcher, board) if len(board.legal_moves) > 1 else None
        if not line or chance.random() > _KEPT.get(_theme(line), 1):
            continue
        if wanted[difficulty := _difficulty(line)] > 0 and _holds_up(searcher, line):
            wanted[difficulty] -= 1
            tags = {"Theme": _theme(line), "Difficulty": str(difficulty), "Result": RESULTS[line.us]}
            found.append(str(pdn.Game.from_board(line.boards[-1], tags=tags)))
    return found


def mine(executor: Executor, rules: Rules, total: int, jobs: int) -> Iterator[pdn.Game]:
    """So many puzzles, as they are found. Where a rule set runs short of a difficulty, the others make it up."""
    wanted = Counter({difficulty: round(total * share) for difficulty, share in _SHARES.items()})
    wanted[1] += total - wanted.total()
    found: set[str] = set()
    seeds, empty_tasks = count(900_000_000), 0
    while len(found) < total:
        before = len(found)
        tasks = [MiningTask(rules, next(seeds), {d: -(-n // jobs) for d, n in wanted.items()}) for _ in range(jobs)]
        for _, texts in sorted(results(executor, mine_batch, tasks), key=lambda done: done[0].seed):
            for game in pdn.parse("\n".join(texts)):
                difficulty = int(game.tags["Difficulty"])
                if wanted[difficulty] > 0 and game.tags["FEN"] not in found and len(found) < total:
                    wanted[difficulty] -= 1
                    found.add(game.tags["FEN"])
                    yield game
        empty_tasks = empty_tasks + jobs if len(found) == before else 0
        if empty_tasks >= _MAX_EMPTY_TASKS:
            wanted, empty_tasks = Counter(dict.fromkeys(DIFFICULTIES, total - len(found))), 0


def easiest_first(puzzles: Iterable[pdn.Game]) -> list[pdn.Game]:
    """The puzzles in order, and numbered."""
    ordered = sorted(puzzles, key=lambda game: game.tags["Difficulty"])
    for number, game in enumerate(ordered, 1):
        game.tags = {"Event": f"Puzzle {number}"} | game.tags
    return ordered
