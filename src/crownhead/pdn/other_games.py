"""Recognising chess and other kinds of draughts, so that an error can name the cause."""

import re

from crownhead.errors import quoted
from crownhead.pdn.draft import Draft
from crownhead.rules.notation import plain

_TEN_BY_TEN = "international (10x10) draughts"
_GAME_TYPES = {
    "0": "chess",
    "20": _TEN_BY_TEN,
    "22": "Italian draughts",
    "23": "American pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian (12x12) draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian (10x10) draughts",
}
_FOREIGN_VARIANT = re.compile(r"(?i)russian|brazilian|italian|spanish|turkish|frisian|international|antidraughts")
_LETTERED_MOVE = re.compile(r"[a-h][1-8](?:[-x:][a-h][1-8])+\W*")
_CHESS_MOVE = re.compile(r"(?:[KQRBN][a-h]?x?|[a-h]x)?[a-h][1-8]\W*|O-O")
_BEYOND_32 = re.compile(r"(?<![0-9])(?:3[3-9]|4[0-9]|50)(?![0-9])")
_TEN_BY_TEN_OPENINGS = ("31-26", "31-27", "32-27", "32-28", "33-28", "33-29", "34-29", "34-30", "35-30")


def other_game(draft: Draft) -> str | None:
    """What the game is, in words that follow "this game", if it is not English draughts."""
    number = draft.tags.get("GameType", "").partition(",")[0].strip()
    if number.isdigit():
        return None if number == "21" else f"is {_GAME_TYPES.get(number, f'GameType {quoted(number)}')}"
    if named := _FOREIGN_VARIANT.search(draft.tags.get("Variant", "") + number):
        return f"is {named[0].title()} draughts"
    guess = _guess(draft)
    return guess and f"looks like {guess}"


def _guess(draft: Draft) -> str | None:
    fen = draft.tags.get("FEN", "")
    chess_moves = sum(bool(_CHESS_MOVE.fullmatch(word)) for word in draft.junk)
    if fen.count("/") == 7 or chess_moves > len(draft.moves) + 1:
        return "chess"
    lettered_moves = sum(bool(_LETTERED_MOVE.fullmatch(word)) for word in draft.junk)
    if re.search("[WBK,][a-h][1-8]", fen) or lettered_moves > len(draft.moves):
        return "Russian draughts, or another game with lettered squares"
    moves = [written.text for written in draft.moves if draft.is_before_fault(written)]
    if moves and not fen and plain(moves[0]).replace(" ", "") in _TEN_BY_TEN_OPENINGS:
        return _TEN_BY_TEN
    high_squares = set(_BEYOND_32.findall(" ".join([fen, *moves])))
    return _TEN_BY_TEN if len(high_squares) > 1 or "-50" in fen else None
