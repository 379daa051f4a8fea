"""Five levels of play. Anything with `choose(board)` is a player; these are ours."""

import random
from dataclasses import dataclass, replace
from typing import Protocol

from crownhead.engine.results import Limit, NoMoveError
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.errors import CrownheadError, quoted
from crownhead.levels import Level
from crownhead.rules.board import Board
from crownhead.rules.values import Color, Move

__all__ = ["Bot", "Level", "Player"]


class Player(Protocol):
    def choose(self, board: Board) -> Move: ...


@dataclass(frozen=True)
class _Strength:
    options: SearchOptions
    limit: Limit
    random_move_rate: float = 0.0  # how often it plays a random move


_PLAIN = SearchOptions(tables=False, learned=False, selective=False, tt_buckets=1 << 10)
_LEARNED = SearchOptions(tables=False, tt_buckets=1 << 14)
_STRENGTHS = {
    Level.EASY: _Strength(replace(_PLAIN, noise=30), Limit(depth=1), random_move_rate=0.35),
    Level.MEDIUM: _Strength(replace(_PLAIN, noise=10), Limit(depth=3)),
    Level.HARD: _Strength(replace(_PLAIN, noise=5), Limit(depth=6)),
    Level.EXPERT: _Strength(replace(_LEARNED, noise=8), Limit(nodes=4_000)),
    Level.CHAMPION: _Strength(SearchOptions(tt_buckets=1 << 18), Limit(time=1.5)),
}
_FINISHING = _Strength(replace(_LEARNED, noise=1), Limit(nodes=150_000))
_FINISHING_LEVELS = (Level.MEDIUM, Level.HARD, Level.EXPERT)
_OPENING_PLIES, _OPENING_LINES, _LEVEL_SCORE = 6, 4, 20


def _is_well_ahead(board: Board) -> bool:
    """Whether this is an ending with a material lead large enough to win by technique alone."""
    king = 2.5 if board.rules.long_kings else 1.4
    worth = {color: sum(king if p.king else 1 for p in board.pieces(color).values()) for color in Color}
    return len(board.pieces(board.turn.opponent)) <= 4 and worth[board.turn] >= 1.45 * worth[board.turn.opponent]


class Bot:
    """A player of one level. Below champion, the same seed and the same replies give the same game."""

    def __init__(self, level: Level | str = Level.MEDIUM, *, seed: int | None = None) -> None:
        try:
            self.level = Level(str(level).lower())
        except ValueError:
            raise CrownheadError(f"there is no level {quoted(level)}; choose from {', '.join(Level)}") from None
        self._strength = _STRENGTHS[self.level]
        self._random = random.Random(seed)
        self._searcher: Searcher | None = None
        self._cancelled = False

    def choose(self, board: Board) -> Move:
        """A move for the side to move. The board is left as it was."""
        moves = board.legal_moves
        if not moves:
            raise NoMoveError(f"{board.turn.title()} has no legal move in {board.fen()}")
        if len(moves) == 1 or self._random.random() < self._strength.random_move_rate:
            return self._random.choice(moves)
        if self.level is Level.CHAMPION:
            return self._choose_as_champion(board)
        strength = _FINISHING if self.level in _FINISHING_LEVELS and _is_well_ahead(board) else self._strength
        return self._new_searcher(strength.options).search(board, strength.limit).move

    def _new_searcher(self, options: SearchOptions) -> Searcher:
        self._searcher = searcher = Searcher(options, salt=self._random.getrandbits(62))
        if self._cancelled:
            searcher.cancel()
        return searcher

    def _choose_as_champion(self, board: Board) -> Move:
        """While the opening is level, any of the best few moves that keep it so. Otherwise the best."""
        searcher, limit = self._searcher or self._new_searcher(self._strength.options), self._strength.limit
        if len(board.moves) >= _OPENING_PLIES or len(board.pieces()) < 24:
            return searcher.search(board, limit).move
        lines = searcher.analyse(board, limit, lines=_OPENING_LINES)
        if abs(lines[0].score) > _LEVEL_SCORE:
            return lines[0].move
        return self._random.choice([line.move for line in lines if line.score >= -_LEVEL_SCORE])


def cancel(bot: Bot) -> None:
    """From another thread: make a bot answer at once, now and from now on."""
    bot._cancelled = True
    if bot._searcher:
        bot._searcher.cancel()


def hurry(bot: Bot, seconds: float) -> None:
    """Cap the time that a bot takes over each move, when a clock is running."""
    limit = bot._strength.limit
    bot._strength = replace(bot._strength, limit=replace(limit, time=min(limit.time or seconds, seconds)))
