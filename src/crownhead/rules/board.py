"""A game in progress: a position, its history and its rules."""

from typing import Self

from crownhead.errors import IllegalMoveError, InvalidPositionError, quoted
from crownhead.rules.fen import OPENING, read_fen, write_fen
from crownhead.rules.moves import after, is_progress, legal_moves
from crownhead.rules.notation import ambiguous, illegal, moves_that_fit
from crownhead.rules.squares import BIT, SQUARES, numbers
from crownhead.rules.values import QUIET_PLY_LIMIT, STANDARD, Color, Move, Outcome, Piece, Position, Reason, Rules

_PIECES = tuple((Piece(color, False), Piece(color, True)) for color in (Color.RED, Color.WHITE))


class Board:
    """A position with the moves that led to it, under one rule set.

    `Board()` is the opening position; otherwise give a FEN or another board's `position`.
    """

    __slots__ = ("_history", "_legal", "_position", "_rules")

    def __init__(self, fen: str | Position | None = None, *, rules: Rules = STANDARD) -> None:
        self._position = OPENING if fen is None else fen if isinstance(fen, Position) else read_fen(fen)
        self._rules = rules
        self._legal: tuple[Move, ...] | None = None
        # For each move played: the position before it, that position's legal moves, and the move.
        self._history: list[tuple[Position, tuple[Move, ...] | None, Move]] = []

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def position(self) -> Position:
        """The pieces and the side to move: immutable and hashable."""
        return self._position

    @property
    def turn(self) -> Color:
        return self._position.turn

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        return tuple(move for _, _, move in self._history)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every route open to the side to move, whatever the draw rules say."""
        if self._legal is None:
            self._legal = legal_moves(self._position, self._rules)
        return self._legal

    @property
    def quiet_plies(self) -> int:
        """The plies since the last take or man move. At 80 the game is drawn."""
        return len(reversible_past(self))

    @property
    def repetitions(self) -> int:
        """How many times this position has stood, this time included. At 3 the game is drawn."""
        return reversible_past(self).count(self._position) + 1

    def parse_move(self, text: str) -> Move:
        """The legal move that some text names. A route may be shortened where that fits one move."""
        fitting = moves_that_fit(text, self.legal_moves)
        if len(fitting) > 1:
            raise ambiguous(text, fitting)
        return fitting[0]

    def push(self, move: Move | str) -> None:
        """Play a move. One that is unreadable, illegal or ambiguous raises, and changes nothing."""
        legal = self._legal or self.legal_moves
        if not isinstance(move, Move):
            move = self.parse_move(move)
        elif move not in legal:
            raise illegal(move, legal)
        self._history.append((self._position, legal, move))
        self._position = after(self._position, move)
        self._legal = None

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        if not self._history:
            raise IllegalMoveError("there is no move to take back")
        self._position, self._legal, move = self._history.pop()
        return move

    def piece_at(self, square: int) -> Piece | None:
        if square not in SQUARES:
            raise InvalidPositionError(f"square {quoted(square)} is outside 1-32")
        red, white, kings, _ = self._position
        bit = BIT[square]
        if not bit & (red | white):
            return None
        return _PIECES[not bit & red][bool(bit & kings)]

    def pieces(self, color: Color | None = None) -> dict[int, Piece]:
        """One side's pieces, or everyone's, by ascending square."""
        red, white, kings, _ = self._position
        squares = red | white if color is None else red if Color(color) is Color.RED else white
        return {square: _PIECES[not BIT[square] & red][bool(BIT[square] & kings)] for square in numbers(squares)}

    def outcome(self) -> Outcome | None:
        """How the rules end the game in this position, if they do."""
        if not self.legal_moves:
            reason = Reason.SHUT_IN if self.pieces(self.turn) else Reason.ALL_TAKEN
            return Outcome(self.turn.opponent, reason)
        if self.repetitions >= 3:
            return Outcome(None, Reason.REPETITION)
        if self.quiet_plies >= QUIET_PLY_LIMIT:
            return Outcome(None, Reason.NO_PROGRESS)
        return None

    def fen(self) -> str:
        return write_fen(self._position)

    def start(self) -> Self:
        """A new board at the position that this one began from."""
        return type(self)(self._history[0][0] if self._history else self._position, rules=self._rules)

    def copy(self) -> Self:
        """An independent board with the same history."""
        twin = type(self)(self._position, rules=self._rules)
        twin._history = self._history.copy()
        twin._legal = self._legal
        return twin

    __copy__ = copy

    def __getstate__(self) -> tuple[str, Rules, list[str]]:
        return self.start().fen(), self._rules, [str(move) for move in self.moves]

    def __setstate__(self, state: tuple[str, Rules, list[str]]) -> None:
        fen, rules, moves = state
        Board.__init__(self, fen, rules=rules)
        for move in moves:
            self.push(move)

    def __repr__(self) -> str:
        rules = "" if self._rules == STANDARD else f", rules={self._rules!r}"
        return f"Board({self.fen()!r}{rules})"

    def __str__(self) -> str:
        """The board as books print it, White at the bottom. Kings are capitals."""

        def letter(square: int) -> str:
            piece = self.piece_at(square)
            return "." if piece is None else piece.color[0].upper() if piece.king else piece.color[0]

        rows = ("   ".join(letter(4 * row + n) for n in range(1, 5)) for row in range(8))
        return "\n".join(text if row % 2 else f"  {text}" for row, text in enumerate(rows))

    def _repr_svg_(self) -> str:
        from crownhead import svg

        last = self._history[-1][2].route if self._history else None
        return svg.board(self.pieces(), arrows=[last] if last else [], numbers=True)


def reversible_past(board: Board) -> list[Position]:
    """The earlier positions since the last take or man move, oldest first."""
    past = []
    for position, _, move in reversed(board._history):
        if is_progress(position, move):
            break
        past.append(position)
    return past[::-1]


def played(board: Board, *moves: Move | str) -> Board:
    """A copy of a board with some more moves played."""
    board = board.copy()
    for move in moves:
        board.push(move)
    return board
