"""Who is asking."""

from dataclasses import dataclass

from crownhead.play.state import Match

HOST = "host"
"""The owner of whatever is done with the host's key."""


@dataclass(frozen=True, slots=True)
class Caller:
    """`owner` is whose games, library and players these are: the host's, or one device's.

    A browser that holds the host's key may also have an identity from before, which is `device`.
    """

    owner: str
    device: str | None = None

    def identity_in(self, match: Match) -> str:
        """A seat that the browser took against the host is still its own."""
        return self.device if self.device and match.seats_of(self.device) else self.owner
