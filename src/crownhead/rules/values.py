"""The small immutable values that the rest of the package speaks in."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from crownhead.rules.squares import Squares

QUIET_PLY_LIMIT = 80
MAX_PIECES = 12


class Color(StrEnum):
    """A side. Red moves first, and is called Black in PDN."""

    RED = "red"
    WHITE = "white"

    @property
    def opponent(self) -> "Color":
        return Color.WHITE if self is Color.RED else Color.RED


class Reason(StrEnum):
    """Why the rules ended a game."""

    ALL_TAKEN = "all_taken"
    SHUT_IN = "shut_in"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"


class Verdict(StrEnum):
    """The result of best play, for the side to move."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. The defaults are the standard game."""

    forced_take: bool = True
    long_kings: bool = False
    men_jump_back: bool = False


STANDARD = Rules()
RULE_SETS = tuple(
    Rules(forced_take=forced, long_kings=long, men_jump_back=back)
    for forced in (True, False)
    for long in (False, True)
    for back in (False, True)
)


def house_rules(rules: Rules) -> list[str]:
    """The names of the rules that differ from the standard, as flags and PDN tags spell them."""
    changed = {
        "optional-take": not rules.forced_take,
        "long-kings": rules.long_kings,
        "men-jump-back": rules.men_jump_back,
    }
    return [name for name, on in changed.items() if on]


def rules_named(text: str) -> Rules | None:
    """The reverse of `house_rules`, for names set apart by spaces, commas or underscores."""
    names = set(text.lower().replace(",", " ").replace("_", " ").split()) - {"standard", "none"}
    return next((rules for rules in RULE_SETS if names == set(house_rules(rules))), None)


def rules_name(rules: Rules) -> str:
    return "_".join(house_rules(rules)) or "standard"


@dataclass(frozen=True, slots=True)
class Piece:
    color: Color
    king: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `winner` is None in a draw."""

    winner: Color | None
    reason: Reason


class Move(NamedTuple):
    """One whole move: every square that the piece stands on, and the squares it takes, in jumping order."""

    route: tuple[int, ...]
    taken: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ("x" if self.taken else "-").join(map(str, self.route))


class Position(NamedTuple):
    """The pieces and the side to move, to compare, hash or give to `Board`. Only `turn` is public."""

    red: Squares
    white: Squares
    kings: Squares
    turn: Color
