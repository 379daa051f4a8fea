"""When a bot offers a draw, and when it accepts one. Every level judges alike."""

from crownhead.engine.results import Limit, Result
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.rules.board import Board
from crownhead.rules.values import Color, Verdict

_NOT_BETTER, _LEVEL = 10, 20
_DEAD_PIECES = 8


def _judged(board: Board) -> Result:
    return Searcher(SearchOptions(tt_buckets=1 << 14)).search(board, Limit(nodes=150_000))


def accepts_draw(board: Board, color: Color) -> bool:
    """Whether the bot that plays a colour stands no better."""
    score = _judged(board).score
    return (score if board.turn is color else -score) <= _NOT_BETTER


def is_dead_drawn(board: Board) -> bool:
    """Whether this is a level ending in which nothing is happening."""
    pieces = board.pieces()
    bare_kings = len(pieces) <= 4 and all(piece.king for piece in pieces.values())
    even = 2 * len(board.pieces(Color.RED)) == len(pieces)
    if board.outcome() or len(pieces) > _DEAD_PIECES or board.quiet_plies < (1 if bare_kings and even else 10):
        return False
    result = _judged(board)
    return result.proven is Verdict.DRAW or abs(result.score) <= _LEVEL
