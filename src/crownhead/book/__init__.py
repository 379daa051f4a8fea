"""The opening book, for the standard rules. `Engine.search` never consults it; Champion does."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crownhead.book.files import BookFile
from crownhead.rules.board import Board
from crownhead.rules.values import STANDARD, Move

__all__ = ["BookMove", "moves"]


@dataclass(frozen=True)
class BookMove:
    """A move, and its score for the side that makes it, at 100 to a man."""

    move: Move
    score: int


@cache
def _shipped() -> BookFile:
    return BookFile((Path(__file__).parent.parent / "data" / "standard.book").read_bytes())


def moves(board: Board) -> list[BookMove]:
    """Every legal move with its score, best first. The list is empty out of book, and under house rules."""
    scores = _shipped().scores(board.position) if board.rules == STANDARD else {}
    return [BookMove(move, scores[move]) for move in sorted(scores, key=lambda move: -scores[move])]
