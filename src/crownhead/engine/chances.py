"""From a score to the chances of a win, a draw and a loss. `crownhead chances` fits the coefficients."""

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crownhead.rules.values import Rules, rules_name

COEFFICIENTS_FILE = Path(__file__).parent / "weights" / "chances.json"
_MOST_SCORE = 600  # beyond this, an unproven score is no surer


class Chances(NamedTuple):
    """For the side to move. They add up to 1."""

    win: float
    draw: float
    loss: float


def features(score: float, pieces: int) -> list[float]:
    """The terms of the logistic model of a win. How much a lead means depends on how many pieces are left."""
    men, stage = max(-_MOST_SCORE, min(_MOST_SCORE, score)) / 100, pieces / 24
    return [1, stage, men, men * stage, math.tanh(2 * men)]


def chances_by(coefficients: Sequence[float], score: float, pieces: int) -> Chances:
    def of_a_win(lead: float) -> float:
        log_odds = sum(c * term for c, term in zip(coefficients, features(lead, pieces), strict=True))
        return 1 / (1 + math.exp(-log_odds))

    win, loss = of_a_win(score), of_a_win(-score)
    decisive = max(1, win + loss)
    return Chances(win / decisive, max(0, 1 - win - loss), loss / decisive)


@cache
def _shipped() -> dict[str, list[float]]:
    return json.loads(COEFFICIENTS_FILE.read_bytes())  # type: ignore[no-any-return]


def chances_of(score: int, pieces: int, rules: Rules) -> Chances:
    return chances_by(_shipped()[rules_name(rules)], score, pieces)
