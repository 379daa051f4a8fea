"""The engine at full strength, with its book, its tables and any spare cores."""

import random
from dataclasses import replace

from crownhead import book
from crownhead.engine.results import Limit
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.engine.timeman import SearchControl
from crownhead.rules.board import Board, played
from crownhead.rules.values import Move

OPTIONS = SearchOptions(threads=4, tt_buckets=1 << 18)
LIMIT = Limit(time=1.5)

_OPENING_PLIES, _OPENING_LINES = 6, 4
_LEVEL_SCORE = 20  # within this of zero, neither side stands better
# For variety it plays any book move this close to the best, unless that would leave it this far behind.
_BOOK_MARGIN, _BOOK_SAFE_SCORE = 12, 10


def sound_book_moves(board: Board) -> list[Move]:
    """The book's best moves. At its edge there are none, since a move there has had less search than Champion gives."""
    listed = book.moves(board)
    if not listed or not book.moves(played(board, listed[0].move)):
        return []
    best = listed[0].score
    floor = min(best, max(best - _BOOK_MARGIN, -_BOOK_SAFE_SCORE))
    near = (entry.move for entry in listed if entry.score >= floor)
    return [move for move in near if book.moves(played(board, move))]


class Champion:
    """It keeps one searcher, and so one transposition table, from move to move."""

    def __init__(self, chance: random.Random) -> None:
        self._random, self._options, self._limit = chance, OPTIONS, LIMIT
        self._searcher: Searcher | None = None

    def choose(self, board: Board, control: SearchControl) -> Move:
        if sound := sound_book_moves(board):
            return self._random.choice(sound)
        self._searcher = searcher = self._searcher or Searcher(self._options)
        if len(board.moves) >= _OPENING_PLIES or len(board.pieces()) < 24:
            return searcher.search(board, self._limit, control=control).move
        # House rules have no book. For variety, play any of the best few moves that keep the opening level.
        lines = searcher.analyse(board, self._limit, lines=_OPENING_LINES, control=control)
        if abs(lines[0].score) > _LEVEL_SCORE:
            return lines[0].move
        return self._random.choice([line.move for line in lines if line.score >= -_LEVEL_SCORE])

    def hurry(self, seconds: float) -> None:
        self._limit = replace(self._limit, time=min(seconds, self._limit.time or seconds))
        if self._options.threads > 1:
            self._options, self._searcher = replace(self._options, threads=1), None
