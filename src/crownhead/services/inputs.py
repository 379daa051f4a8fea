"""What the services can be asked, as validated models."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool

from crownhead.learn.course import MOST_STARS
from crownhead.learn.exercise import Goal
from crownhead.play.commands import Action
from crownhead.play.settings import Settings
from crownhead.play.state import Request
from crownhead.rules.board import Board, played
from crownhead.rules.values import STANDARD, Rules
from crownhead.services import limits
from crownhead.store.players import Picture
from crownhead.store.progress import Kind

_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def tidy_name(text: str) -> str:
    """One line of text, without control characters or overrides of the writing direction."""

    def is_unsafe(letter: str) -> bool:
        return unicodedata.category(letter) in ("Cc", "Cs") or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES

    return " ".join("".join(" " if is_unsafe(letter) else letter for letter in text).split())


Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(tidy_name)]
MoveText = Annotated[str, Field(max_length=60)]
Revision = Annotated[int, Field(ge=0, lt=2**53, strict=True)]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PlayerChoice(Input):
    """A player of this device, by id or else by name. With neither, it is whoever has not picked a name."""

    player: Id | None = None
    name: Name = ""


class NewMatchRequest(PlayerChoice):
    id: Annotated[Id, Field(min_length=16)] | None = None  # random, and the same in every retry
    settings: Settings = Settings()
    second_player: Id | None = None  # where two people share the device


class CommandRequest(PlayerChoice):
    action: Action
    id: Id | None = None  # the same in every retry
    revision: Revision | None = None
    move: MoveText = ""
    seat: Annotated[int, Field(ge=0, le=1)] | None = None
    request: Request | None = None


class SeenRequest(Input):
    revision: Revision


class PlayerRequest(Input):
    name: Name
    picture: Picture | None = None


class BoardRequest(Input):
    """A board, by where it began and what has been played."""

    fen: str | None = None
    rules: Rules = STANDARD
    moves: Annotated[list[MoveText], Field(max_length=3000)] = []

    def board(self) -> Board:
        return played(Board(self.fen, rules=self.rules), *self.moves)


class TextRequest(BoardRequest):
    """A FEN, or a game in PDN."""

    text: str


class StepRequest(Input):
    move: MoveText
    marks: list[str] = []
    before: str = ""
    comment: str = ""
    variations: list[int] = []  # indexes into `GameRequest.lines`


class GameRequest(BoardRequest):
    """A tree of moves as a flat list of lines, the main one first, so that the JSON is not deeply nested."""

    tags: dict[str, str] = {}
    comment: str = ""
    lines: list[list[StepRequest]] = [[]]


class TryRequest(BoardRequest):
    """A move in an exercise: the last of `moves`."""

    goal: Goal
    line: Annotated[list[MoveText], Field(max_length=50)] = []
    item: Annotated[str, Field(max_length=20)] = ""  # the lesson's id, if it is one


class ResultRequest(PlayerChoice):
    kind: Kind
    item: Annotated[str, Field(max_length=20, pattern=r"^[\w-]+$")]
    solved: StrictBool
    stars: Annotated[int, Field(ge=1, le=MOST_STARS, strict=True)] = MOST_STARS  # if it is solved
