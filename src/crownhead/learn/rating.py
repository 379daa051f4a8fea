"""A player's rating, worked out from their games against the ladder, and the opponent that it suggests."""

from collections.abc import Sequence
from dataclasses import dataclass

from crownhead.bots import LADDER, Rung
from crownhead.levels import Level, Opponent
from crownhead.rules.values import Verdict

Played = tuple[Opponent, Verdict]
"""An opponent, and how the player did."""

_RATINGS = {rung.name: rung.rating for rung in LADDER}
_BETA = 123  # makes a gap of 400 points mean odds of ten to one, as on the Elo scale
_FIRST_RATING, _FIRST_DOUBT = 1200, 700
_REACH = 300  # what each game that is not lost adds to the ceiling on a rating
_LEARNING = 25  # the doubt added before each game, since people improve
_RANKS = {Verdict.WIN: [0, 1], Verdict.DRAW: [0, 0], Verdict.LOSS: [1, 0]}
_RUN = 3


@dataclass(frozen=True)
class Rating:
    value: float
    doubt: float  # one standard deviation
    games: int


def _ceiling(results: Sequence[Played]) -> float:
    """The most that some results can show. It keeps a beginner's first steps up the ladder small."""
    held = [_RATINGS[opponent] for opponent, verdict in results if verdict is not Verdict.LOSS]
    if held:
        return max(held) + _REACH * len(held)
    return min((_RATINGS[opponent] - _REACH for opponent, _ in results), default=_FIRST_RATING)


def rating_after(results: Sequence[Played], *, improves: bool = True) -> Rating:
    from openskill.models import BradleyTerryFull  # imported late, because it would slow every start

    model = BradleyTerryFull(beta=_BETA, tau=_LEARNING if improves else 0)
    player = model.rating(mu=_FIRST_RATING, sigma=_FIRST_DOUBT)
    for opponent, verdict in results:
        bot = model.rating(mu=_RATINGS[opponent], sigma=1)
        (player,), _ = model.rate([[player], [bot]], ranks=list(_RANKS[verdict]))
    return Rating(min(player.mu, _ceiling(results)), player.sigma, len(results))


def closest_opponent(rating: Rating) -> Rung:
    return min(LADDER, key=lambda rung: abs(rung.rating - rating.value))


def offered_opponent(results: Sequence[Played]) -> Rung:
    return closest_opponent(rating_after(results)) if results else LADDER[0]


def suggested_level(results: Sequence[Played]) -> tuple[Level, Verdict] | None:
    """Among the five levels: the one to move to after three wins or three losses running, and which it was."""
    if len(results) < _RUN or len(set(results[-_RUN:])) > 1:
        return None
    (opponent, verdict), levels = results[-1], list(Level)
    if opponent.name not in Level.__members__ or verdict is Verdict.DRAW:
        return None
    place = levels.index(Level(opponent)) + (1 if verdict is Verdict.WIN else -1)
    return (levels[place], verdict) if 0 <= place < len(levels) else None
