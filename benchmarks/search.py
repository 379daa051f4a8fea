"""How well a search keeps time, how long each level thinks, and what a second thread gains."""

import threading
import time
from functools import partial
from statistics import geometric_mean

from harness import timed

from crownhead import Board, Rules
from crownhead.ballots import fair_ballots
from crownhead.bots import Bot, Level
from crownhead.engine import Engine, Limit
from crownhead.rules.values import RULE_SETS

OPENINGS = [ballot.board(Rules()) for ballot in fair_ballots(Rules())]
BOARDS = OPENINGS[::6]
DEPTH = 26


def stopping_delay(engine: Engine, board: Board) -> float:
    search = threading.Thread(target=engine.search, args=(board, Limit()))
    search.start()
    time.sleep(0.05)
    return timed(lambda: (engine.stop(), search.join()))


def slowest_move(level: Level, rules: Rules) -> float:
    """Over a game against Medium."""
    board, bots, slowest = Board(rules=rules), (Bot(level, seed=1), Bot("medium", seed=2)), 0.0
    while not board.outcome():
        slowest = max(slowest, timed(lambda: board.push(bots[len(board.moves) % 2].choose(board))))
    return slowest


def time_to_depth(board: Board, threads: int) -> float:
    return timed(partial(Engine(threads=threads, tables=False).search, board, Limit(depth=DEPTH)))


if __name__ == "__main__":
    engine = Engine(tables=False)
    for seconds in (0.01, 0.1):
        worst = max(timed(partial(engine.search, board, Limit(time=seconds))) for board in BOARDS)
        print(f"Limit {seconds} s: the longest of {len(BOARDS)} searches took {worst:.4f} s")
    print(f"Stopping: at most {1000 * max(stopping_delay(engine, board) for board in BOARDS):.1f} ms")
    slowest = max(slowest_move(level, rules) for level in list(Level)[:-1] for rules in RULE_SETS)
    champion = timed(lambda: Bot("champion").choose(Board()))
    print(f"Slowest move up to Expert, any rules: {slowest:.2f} s. Champion: {champion:.2f} s")
    gain = geometric_mean(time_to_depth(board, 1) / time_to_depth(board, 2) for board in OPENINGS)
    print(f"Two threads reach depth {DEPTH} {gain:.2f} times as fast (geometric mean of {len(OPENINGS)} openings)")
