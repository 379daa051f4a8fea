"""The ways that people write how a game ended."""

import re

from crownhead.pdn.game import RESULTS
from crownhead.rules.notation import DASHES, plain
from crownhead.rules.values import Color

_POINTS = r"(?:1/2|\u00bd|0?\.5|[012])"
SCORE = rf"(?:{_POINTS} ?[-:{DASHES}] ?{_POINTS}(?![0-9])|1/2|\u00bd)"
_SIDE = r"(?:black|red|white|[brw]\.?)"
_DRAW = r"(?:(?:game|a|agreed) )?draw(?:n|s)?(?: game| agreed)?"
_WIN = rf"{_SIDE} ?(?:wins?|won)|(?:won by|win for) {_SIDE}|[brw]\.? ?w"
_LOSS = rf"(?:{_SIDE} ?)?resign(?:s|ed)|{_SIDE} ?(?:loses|lost)"
IN_WORDS = rf"(?i:{_DRAW}|{_WIN}|{_LOSS})"

# Scores out of two come from the 10x10 game, which puts White first; scores out of one put Red first.
_WINNER_BY_SCORE = {"1-0": Color.RED, "0-2": Color.RED, "0-1": Color.WHITE, "2-0": Color.WHITE}
_DRAWN_SCORES = ("1/2-1/2", "1/2", "1-1", "=")
_LEAD_IN = re.compile(r"^[-(\[ ]*+(?:and |result:? )?")
_SIDE_INITIAL = re.compile(r"(?:won by |win for )?(?!resign)([brw])")


def standard_result(text: str, to_move: Color | None) -> str | None:
    """The result as PDN writes it, if the text gives one. A bare "Resigns" needs the side to move."""
    words = _LEAD_IN.sub("", plain(text).lower()).rstrip(".!)]")
    score = re.sub(r"\u00bd|0?\.5", "1/2", words).replace(" ", "").replace(":", "-")
    if score in _WINNER_BY_SCORE:
        return RESULTS[_WINNER_BY_SCORE[score]]
    if score in _DRAWN_SCORES or re.fullmatch(_DRAW, words):
        return RESULTS[None]
    named = _SIDE_INITIAL.match(words)
    side = to_move if not named else Color.WHITE if named[1] == "w" else Color.RED
    if side and re.fullmatch(_WIN, words):
        return RESULTS[side]
    if side and re.fullmatch(_LOSS, words):
        return RESULTS[side.opponent]
    return None
