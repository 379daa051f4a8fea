"""Moves as text."""

import re
from collections.abc import Sequence

from crownhead.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, quoted
from crownhead.rules.squares import SQUARES
from crownhead.rules.values import Move

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-") | {"\u00d7": "x", "\ufeff": "", "\u200b": ""})
_MOVE = re.compile(r"[0-9]{1,2}(?: ?[-xX:] ?[0-9]{1,2}){1,12}")
_MOST_LISTED = 24


def plain(text: str) -> str:
    """Text without a word processor's dashes and spaces."""
    return " ".join(text.translate(_PLAIN).split())


def listed(moves: Sequence[Move]) -> str:
    more = f" and {len(moves) - _MOST_LISTED} more" if len(moves) > _MOST_LISTED else ""
    return ", ".join(map(str, moves[:_MOST_LISTED])) + more


def illegal(move: object, legal: Sequence[Move]) -> IllegalMoveError:
    if not legal:
        return IllegalMoveError(f"{move} is illegal: the side to move has no legal move")
    forced = "a take must be made; " if all(option.taken for option in legal) else ""
    return IllegalMoveError(f"{move} is illegal here: {forced}the legal moves are {listed(legal)}")


def ambiguous(text: str, fitting: Sequence[Move]) -> AmbiguousMoveError:
    return AmbiguousMoveError(f"{text} is ambiguous: it fits {listed(fitting)}; write the route in full")


def moves_that_fit(text: str, legal: Sequence[Move]) -> list[Move]:
    """The legal moves that some text can mean, at least one. A route written in full means only itself."""
    written = plain(text) if isinstance(text, str) else ""
    if not _MOVE.fullmatch(written):
        raise InvalidMoveError(f"cannot read {quoted(text)} as a move, like 11-15 or 14x23x30")
    squares = tuple(map(int, re.split("[-xX:]", written)))
    for square in squares:
        if square not in SQUARES:
            raise InvalidMoveError(f"cannot read {quoted(text)} as a move: square {square} is outside 1-32")
    fitting = [move for move in legal if _passes_through(move.route, squares)]
    if not fitting:
        raise illegal(written, legal)
    # Real files mix up "-" and "x", so the sign only settles a tie between a slide and a take.
    fitting = [move for move in fitting if bool(move.taken) == ("-" not in written)] or fitting
    return [move for move in fitting if move.route == squares] or fitting


def _passes_through(route: tuple[int, ...], squares: tuple[int, ...]) -> bool:
    if route[0] != squares[0] or route[-1] != squares[-1]:
        return False
    between = iter(route[1:-1])
    return all(square in between for square in squares[1:-1])
