"""Facts about a line of play, found by playing it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from crownhead.rules.board import Board, played
from crownhead.rules.moves import crowns
from crownhead.rules.values import Color, Move, Reason

HORIZON = 10
"""The most plies that an explanation asks anyone to follow."""


@dataclass(frozen=True)
class Line:
    """Some moves from a board. The side that moves first is "us"; our plies are the even ones."""

    moves: tuple[Move, ...]
    boards: tuple[Board, ...]  # before each move, and after the last

    @classmethod
    def of(cls, board: Board, moves: Sequence[Move]) -> "Line":
        return cls(tuple(moves), tuple(accumulate(moves, played, initial=board)))

    @property
    def us(self) -> Color:
        return self.boards[0].turn

    def won(self, plies: int) -> int:
        return sum(len(move.taken) for move in self.moves[:plies:2])

    def lost(self, plies: int) -> int:
        return sum(len(move.taken) for move in self.moves[1:plies:2])

    def gain(self, plies: int) -> int:
        return self.won(plies) - self.lost(plies)

    def is_settled(self, plies: int) -> bool:
        """Whether the taking has stopped after so many plies."""
        if plies < len(self.moves):
            return not self.moves[plies].taken
        return not any(move.taken for move in self.boards[-1].legal_moves)

    def swing(self, sign: int) -> int | None:
        """After how many plies we are pieces up (sign 1) or down (-1), and stay so for the next few."""
        settled = [plies for plies in range(1, len(self.moves) + 1) if self.is_settled(plies)]
        for plies in settled:
            soon = (later for later in settled if plies <= later <= plies + 4)
            if plies <= HORIZON and all(sign * self.gain(later) > 0 for later in soon):
                return plies
        return None

    def shuts_in(self, color: Color) -> bool:
        outcome = self.boards[-1].outcome()
        ends_so = outcome is not None and outcome.reason is Reason.SHUT_IN and outcome.winner is color.opponent
        return ends_so and len(self.moves) <= HORIZON

    def crowning(self, color: Color) -> int | None:
        """The ply at which a side first gets a new king."""
        for ply, move in enumerate(self.moves[:HORIZON]):
            if self.boards[ply].turn is color and crowns(self.boards[ply].position, move):
                return ply
        return None

    def is_forced_take(self, ply: int) -> bool:
        return self.boards[ply].rules.forced_take and bool(self.moves[ply].taken)

    def square_then(self, square: int, now: int, then: int) -> int:
        """Where the piece that is on a square after `now` plies stood after `then`, an earlier time."""
        for move in reversed(self.moves[then:now]):
            if move.route[-1] == square:
                square = move.route[0]
        return square

    def victims(self, ply: int, then: int) -> tuple[int, ...]:
        """Where the pieces taken at a ply stood after `then` plies."""
        return tuple(self.square_then(square, ply, then) for square in self.moves[ply].taken)

    def is_trapped(self, ply: int) -> bool:
        """Whether the one piece taken at a ply could have been taken whatever its owner had just played."""
        if ply < 1 or len(self.moves[ply].taken) != 1:
            return False
        before, (square,) = self.boards[ply - 1], self.victims(ply, ply - 1)

        def is_takeable_after(move: Move) -> bool:
            now = move.route[-1] if move.route[0] == square else square
            return any(now in reply.taken for reply in played(before, move).legal_moves)

        return all(map(is_takeable_after, before.legal_moves))


def lead(board: Board, color: Color) -> int:
    return len(board.pieces(color)) - len(board.pieces(color.opponent))


def same_effect(first: Move, second: Move) -> bool:
    """Whether two routes share their ends and the pieces that they take, and so reach the same position."""
    same_ends = first.route[0] == second.route[0] and first.route[-1] == second.route[-1]
    return same_ends and set(first.taken) == set(second.taken)
