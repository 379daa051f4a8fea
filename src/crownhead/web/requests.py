"""What the routes share: the server's parts, and reading a request within its limits."""

import json
import unicodedata
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import HTTPConnection, Request
from starlette.responses import StreamingResponse

from crownhead.errors import CrownheadError
from crownhead.play.commands import NotYoursError
from crownhead.rules.board import Board, played
from crownhead.rules.values import STANDARD, Rules, rules_named
from crownhead.store import matches
from crownhead.store.database import Database
from crownhead.web import limits
from crownhead.web.engine_room import EngineRoom
from crownhead.web.guard import Reach
from crownhead.web.hall import Hall
from crownhead.web.views import Json

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True)
class Parts:
    database: Database
    engine: EngineRoom
    hall: Hall
    reach: Reach
    sockets: limits.AtOnce
    imports: limits.AtOnce


def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


def owner_of(connection: HTTPConnection) -> str:
    return str(connection.scope["owner"])


def chosen_rules(connection: HTTPConnection) -> Rules:
    """The house rules last chosen on the game page, which leaves them in a cookie; or those in the address."""
    return (
        rules_named(connection.query_params.get("rules") or connection.cookies.get("crownhead_rules", "")) or STANDARD
    )


def tidy_name(text: str) -> str:
    """One line of text, with nothing in it that could steer a terminal or turn the writing round."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in _OVERRIDES else c
        for c in text
    )
    return " ".join("".join(kept).split())


_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(tidy_name)]
MoveText = Annotated[str, Field(max_length=60)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Place(Body):
    """A board, by where it began and what has been played."""

    fen: str | None = None
    rules: Rules = STANDARD
    moves: Annotated[list[MoveText], Field(max_length=3000)] = []

    def board(self) -> Board:
        return played(Board(self.fen, rules=self.rules), *self.moves)


def parsed(shape: type[Shape], text: str | bytes) -> Shape:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:80] or "the request"
        raise CrownheadError(f"Cannot use {where}: {first['msg']}.") from None


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    too_large = limits.TooLargeError(f"That is too large: the limit is {limit // 1024:,} KB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise too_large
        yield chunk


async def body(request: Request, shape: type[Shape], limit: int = limits.REQUEST_BYTES) -> Shape:
    return parsed(shape, b"".join([chunk async for chunk in chunks(request, limit)]))


def streamed(messages: AsyncIterator[Json]) -> StreamingResponse:
    """One JSON object a line, as they come. A fault part-way is the last of them."""

    async def lines() -> AsyncIterator[str]:
        try:
            async for message in messages:
                yield json.dumps(message) + "\n"
        except CrownheadError as error:
            yield json.dumps({"error": str(error)}) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


async def require_help_allowed(connection: HTTPConnection) -> None:
    theirs = await parts_of(connection).database.read(matches.open_matches, owner_of(connection))
    if any(match.help_is_off for match in theirs):
        raise NotYoursError("Engine help is off until your game with a friend ends, unless you both allow it.")
