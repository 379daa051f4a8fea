"""The errors that bad input can cause."""


class CrownheadError(ValueError):
    """Some input is at fault. The message names the cause."""


class InvalidPositionError(CrownheadError):
    """A position is unreadable, or could not stand on a board."""


class InvalidMoveError(CrownheadError):
    """Some text does not read as a move."""


class IllegalMoveError(CrownheadError):
    """A move is readable, but the rules do not allow it here."""


class AmbiguousMoveError(CrownheadError):
    """A shortened route fits more than one legal move."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, made short and printable for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")
