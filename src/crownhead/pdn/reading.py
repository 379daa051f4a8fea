"""Turning a game's written moves into legal ones."""

import re
from dataclasses import dataclass

from crownhead.errors import CrownheadError, quoted
from crownhead.pdn.game import RULES_TAG, Fault, Game, Step
from crownhead.pdn.scanning import Draft, Written
from crownhead.rules.board import Board
from crownhead.rules.fen import read_fen
from crownhead.rules.moves import after, legal_moves
from crownhead.rules.notation import ambiguous, moves_that_fit, plain
from crownhead.rules.values import RULE_SETS, Move, Position, Rules, house_rules, rules_named

_MAX_READINGS = 64
_MAX_FAULTS = 20
# Scores out of two come from the 10x10 game, which puts White first; scores out of one put Red first.
_RESULTS = {"2-0": "0-1", "0-2": "1-0", "1-1": "1/2-1/2", "\u00bd-\u00bd": "1/2-1/2", "1/2": "1/2-1/2"}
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
_STEPS = {f"{a}-{b}": Move((a, b)) for a in range(1, 33) for b in range(1, 33)}


def _foreign_game(draft: Draft) -> str | None:
    """The name of the game that this is, if it is not English draughts."""
    number = draft.tags.get("GameType", "").partition(",")[0].strip()
    if number.isdigit():
        return None if number == "21" else _GAME_TYPES.get(number, f"GameType {quoted(number)}")
    if named := _FOREIGN_VARIANT.search(draft.tags.get("Variant", "") + number):
        return f"{named[0].title()} draughts"
    fen = draft.tags.get("FEN", "")
    if fen.count("/") == 7 or sum(bool(_CHESS_MOVE.fullmatch(word)) for word in draft.junk) > draft.move_count + 1:
        return "chess"
    if (
        re.search("[WBK,][a-h][1-8]", fen)
        or sum(map(bool, map(_LETTERED_MOVE.fullmatch, draft.junk))) > draft.move_count
    ):
        return "Russian draughts, or another game with lettered squares"
    squares = fen + " ".join(written.text for written in draft.moves)
    return _TEN_BY_TEN if len(set(_BEYOND_32.findall(squares))) > 1 else None


def _rules(tags: dict[str, str], default: Rules) -> Rules:
    if RULES_TAG not in tags:
        return default
    if rules := rules_named(tags[RULES_TAG]):
        return rules
    known = ", ".join(house_rules(RULE_SETS[-1]))
    raise CrownheadError(f"{RULES_TAG} {quoted(tags[RULES_TAG])} names a rule that is not one of: {known}")


@dataclass(slots=True)
class _Reading:
    """One way to understand the moves so far, as a chain back to the start."""

    position: Position
    move: Move | None = None
    earlier: "_Reading | None" = None

    def chain(self) -> list[tuple[Position, Move]]:
        links, reading = [], self
        while reading.earlier and reading.move:
            links.append((reading.earlier.position, reading.move))
            reading = reading.earlier
        return links[::-1]


class _LineReader:
    def __init__(self, draft: Draft, rules: Rules) -> None:
        self.draft, self.rules = draft, rules
        self.faults: list[tuple[int, str]] = []

    def read(self, line: list[Written], start: Position) -> list[Step]:
        """The steps up to the first fault. A shortened route stays open until later moves settle it."""
        readings = [_Reading(start)]
        for written in line:
            following = self._following(readings, written)
            if not following:
                break
            readings = following
            if len(readings) > _MAX_READINGS:
                break
        chains = [reading.chain() for reading in readings]
        steps = []
        for written, *links in zip(line, *chains, strict=False):
            position, move = links[0]
            if len(links) > 1 and len(rivals := sorted({move for _, move in links})) > 1:
                self.faults.append((written.at, str(ambiguous(plain(written.text), rivals))))
                break
            steps.append(self._step(written, position, move))
        return steps

    def _following(self, readings: list[_Reading], written: Written) -> list[_Reading]:
        following, complaint = [], ""
        for reading in readings:
            legal, step = legal_moves(reading.position, self.rules), _STEPS.get(written.text)
            try:
                fitting = [step] if step and step in legal else moves_that_fit(written.text, legal)
            except CrownheadError as error:
                complaint = complaint or str(error)
                continue
            following += [_Reading(after(reading.position, move), move, reading) for move in fitting]
        if not following:
            self.faults.append((written.at, complaint))
        return following

    def _step(self, written: Written, position: Position, move: Move) -> Step:
        step = Step(move, marks=written.marks)
        if written.before or written.comment or written.variations:
            step.before, step.comment = " ".join(written.before.split()), " ".join(written.comment.split())
            step.variations = [steps for line in written.variations if (steps := self.read(line, position))]
        return step


def _tidy_tags(draft: Draft) -> dict[str, str]:
    tags = draft.tags.copy()
    for written in (tags.get("Result", ""), draft.result):
        result = plain(written).replace(" ", "")
        if (result := _RESULTS.get(result, result)) in ("1-0", "0-1", "1/2-1/2"):
            return tags | {"Result": result}
    return tags


def game_from(draft: Draft, default_rules: Rules) -> Game:
    """A game whose start cannot be understood gets the opening position, no moves, and an error."""
    game, tag = Game(tags=draft.tags), "GameType"
    try:
        if foreign := _foreign_game(draft):
            raise CrownheadError(f"this game is {foreign}, not English draughts")
        tag = RULES_TAG
        rules = _rules(draft.tags, default_rules)
        tag = "FEN"
        fen = draft.tags.get("FEN", "").strip()
        start = Board(read_fen(fen, crown=True) if fen else None, rules=rules)
    except CrownheadError as error:
        faults = [(draft.tag_offsets.get(tag, 0), str(error))]
    else:
        game = Game(start, tags=_tidy_tags(draft))
        if "FEN" in game.tags:
            game.tags["FEN"] = start.fen()
        game.comment = " ".join(draft.comment.split())
        reader = _LineReader(draft, rules)
        game.steps = reader.read(draft.moves, start.position)
        faults = sorted(reader.faults + ([draft.fault] if draft.fault else []))
    game.errors = [Fault(draft.line_at(at), message) for at, message in faults[:_MAX_FAULTS]]
    if game.errors:
        game._source = draft.source if draft.result or draft.source.endswith("*") else draft.source + "\n*"
    return game
