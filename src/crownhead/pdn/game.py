"""A recorded game, and its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from crownhead.rules.board import Board, played
from crownhead.rules.fen import OPENING
from crownhead.rules.values import Color, Move, house_rules

RULES_TAG = "HouseRules"
RESULTS = {Color.RED: "1-0", Color.WHITE: "0-1", None: "1/2-1/2"}
_WIDTH = 79


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong in a game's text, and the line of the file that it is on."""

    line: int
    message: str


@dataclass(slots=True)
class Step:
    """A move with its notes. Each variation is a line that could have been played instead of this move."""

    move: Move
    marks: tuple[str, ...] = field(default=(), kw_only=True)  # such as "!", "??" or "$7"
    before: str = field(default="", kw_only=True)  # a comment ahead of a variation's first move
    comment: str = field(default="", kw_only=True)
    variations: list[list["Step"]] = field(default_factory=list, kw_only=True)


class Game:
    """Tags, a starting position and a line of `steps`. A game with `errors` holds the moves before them."""

    def __init__(self, start: Board | None = None, *, tags: Mapping[str, str] | None = None) -> None:
        self._start = Board() if start is None else Board(start.position, rules=start.rules)
        self._source = ""
        self.tags = dict(tags or {})
        self.comment = ""
        self.steps: list[Step] = []
        self.errors: list[Fault] = []

    @classmethod
    def from_board(cls, board: Board, *, tags: Mapping[str, str] | None = None) -> "Game":
        """The game that led to a board, with its result if the rules have ended it."""
        outcome = board.outcome()
        game = cls(board.start(), tags=tags)
        game.tags.setdefault("Result", RESULTS[outcome.winner] if outcome else "*")
        game.steps = [Step(move) for move in board.moves]
        return game

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return tuple(step.move for step in self.steps)

    def start(self) -> Board:
        return self._start.copy()

    def end(self) -> Board:
        return played(self._start, *self.moves)

    def __repr__(self) -> str:
        return f"<Game {self.tags}, {len(self.steps)} plies, {len(self.errors)} errors>"

    def __str__(self) -> str:
        """Strict PDN 3.0; or, for a game with errors, the text that it was read from."""
        if self.errors and self._source:
            return self._source + "\n"
        header = "".join(_tag(name, value) for name, value in self._written_tags().items())
        first_ply = int(self._start.turn is Color.WHITE)
        return header + _wrapped([*_comment(self.comment), *_words(self.steps, first_ply), "*"]) + "\n"

    def _written_tags(self) -> dict[str, str]:
        tags = self.tags | {"GameType": "21", "FEN": self._start.fen()}
        tags[RULES_TAG] = " ".join(house_rules(self._start.rules))
        unwanted = [] if tags[RULES_TAG] else [RULES_TAG]
        if self._start.position == OPENING:
            unwanted += ["FEN", "Setup", "SetUp"]
        return {name: value for name, value in tags.items() if name not in unwanted}


def tag_name(name: str) -> str:
    """The nearest thing to a name that PDN allows."""
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)[:80]
    return name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}"


def _tag(name: str, value: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(value))
    return '[{} "{}"]\n'.format(tag_name(name), text.replace("\\", "\\\\").replace('"', '\\"'))


def _comment(text: str) -> list[str]:
    words = text.replace("}", ")").split()
    return ("{" + " ".join(words) + "}").split() if words else []


def _words(steps: Sequence[Step], first_ply: int) -> Iterator[str]:
    interrupted = True
    for ply, step in enumerate(steps, first_ply):
        yield from _comment(step.before)
        number = f"{ply // 2 + 1}. " if ply % 2 == 0 else f"{ply // 2 + 1}... " if interrupted or step.before else ""
        yield number + str(step.move) + "".join(mark for mark in step.marks if re.fullmatch("[!?]+", mark))
        yield from (mark for mark in step.marks if re.fullmatch(r"\$[0-9]+", mark))
        yield from _comment(step.comment)
        for variation in filter(None, step.variations):
            words = list(_words(variation, ply))
            words[0] = "(" + words[0]
            words[-1] += ")"
            yield from words
        interrupted = bool(step.comment or step.variations)


def _wrapped(words: list[str]) -> str:
    """No line may begin like a tag or a line comment, even inside a comment."""
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _WIDTH or word[0] in "[%":
            lines[-1] += " " + word
        else:
            lines.append(word)
    return "\n".join(lines)
