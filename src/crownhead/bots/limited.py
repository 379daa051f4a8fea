"""The levels below Champion: short searches with noise, which use no book, tables or memory of earlier moves."""

import random
from dataclasses import dataclass, replace

from crownhead.engine.results import Limit
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.engine.timeman import SearchControl
from crownhead.levels import Level
from crownhead.rules.board import Board
from crownhead.rules.values import Color, Move


@dataclass(frozen=True)
class Strength:
    options: SearchOptions
    limit: Limit
    random_move_rate: float = 0.0  # how often it plays a random move
    finishes: bool = True  # whether it searches harder in an ending that it leads by far


_PLAIN = SearchOptions(tables=False, learned=False, selective=False, tt_buckets=1 << 10)
_LEARNED = SearchOptions(tables=False, tt_buckets=1 << 14)
STRENGTHS = {
    Level.EASY: Strength(replace(_PLAIN, noise=30), Limit(depth=1), random_move_rate=0.35, finishes=False),
    Level.MEDIUM: Strength(replace(_PLAIN, noise=10), Limit(depth=3)),
    Level.HARD: Strength(replace(_PLAIN, noise=5), Limit(depth=6)),
    Level.EXPERT: Strength(replace(_LEARNED, noise=8), Limit(nodes=4_000)),
}
_FINISHING = Strength(replace(_LEARNED, noise=1), Limit(nodes=150_000))


def _is_well_ahead(board: Board) -> bool:
    """Whether this is an ending with a material lead large enough to win by technique alone."""
    king = 2.5 if board.rules.long_kings else 1.4
    worth = {color: sum(king if p.king else 1 for p in board.pieces(color).values()) for color in Color}
    return len(board.pieces(board.turn.opponent)) <= 4 and worth[board.turn] >= 1.45 * worth[board.turn.opponent]


class Limited:
    def __init__(self, strength: Strength, chance: random.Random) -> None:
        self._strength, self._random = strength, chance

    def choose(self, board: Board, control: SearchControl) -> Move:
        if self._random.random() < self._strength.random_move_rate:
            return self._random.choice(board.legal_moves)
        strength = _FINISHING if self._strength.finishes and _is_well_ahead(board) else self._strength
        searcher = Searcher(strength.options, salt=self._random.getrandbits(62))
        return searcher.search(board, strength.limit, control=control).move

    def hurry(self, seconds: float) -> None:
        self._strength = replace(self._strength, limit=replace(self._strength.limit, time=seconds))
