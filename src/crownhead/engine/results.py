"""What a search is asked, and what it answers."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral, Real

from crownhead.engine.chances import Chances, chances_of
from crownhead.errors import CrownheadError, quoted
from crownhead.rules.values import STANDARD, Move, Rules, Verdict


class NoMoveError(CrownheadError):
    """The side to move has no legal move, so there is nothing to search."""


@dataclass(frozen=True, kw_only=True)
class Limit:
    """When to stop: after `time` seconds, `depth` plies or `nodes` positions, whichever comes first.

    With none of them, the search runs until it is stopped or has proven its result.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        for name, kind in (("time", Real), ("depth", Integral), ("nodes", Integral)):
            value = getattr(self, name)
            if value is None:
                continue
            if not (isinstance(value, kind) and 0 < value < math.inf):  # type: ignore[operator]
                number = "whole number" if kind is Integral else "number"
                raise CrownheadError(f"a limit's {name} must be a {number} above 0, not {quoted(value)}")
            # NumPy's numbers become Python's.
            object.__setattr__(self, name, int(value) if isinstance(value, Integral) else float(value))


@dataclass(frozen=True, kw_only=True)
class Result:
    """A line of best play. `score` is for the side to move: 100 to a man, and beyond 10,000 if proven."""

    line: tuple[Move, ...]
    score: int
    proven: Verdict | None
    depth: int
    nodes: int
    _pieces: int = field(default=24, repr=False, compare=False)
    _rules: Rules = field(default=STANDARD, repr=False, compare=False)

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def chances(self) -> Chances:
        """Of a win, a draw and a loss for the side to move, in the engine's own games. A proven result is certain."""
        if self.proven:
            return Chances(*(float(self.proven is verdict) for verdict in (Verdict.WIN, Verdict.DRAW, Verdict.LOSS)))
        return chances_of(self.score, self._pieces, self._rules)


Listener = Callable[[list[Result]], None]
"""Is given the best lines after each depth."""
