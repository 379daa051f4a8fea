"""The ways in which a match refuses a command."""

from crownhead.errors import CrownheadError


class RefusedError(CrownheadError):
    """A command does not fit the match as it stands."""


class StaleError(RefusedError):
    """A command answers a position or an offer that has passed."""

    def __init__(self, message: str = "The game has moved on since that was sent.") -> None:
        super().__init__(message)


class NotYoursError(RefusedError):
    """The sender does not hold the seat that a command needs."""
