"""A device's own library: search, import, export and delete."""

import asyncio
import io
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from itertools import islice
from typing import IO, cast

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from crownhead import pdn
from crownhead.errors import CrownheadError
from crownhead.pdn.files import read_binary
from crownhead.rules.board import Board
from crownhead.store import library
from crownhead.store.database import StorageError
from crownhead.web import limits
from crownhead.web.hall import NotFoundError
from crownhead.web.requests import Place, body, chosen_rules, chunks, owner_of, parts_of, streamed, tidy_name
from crownhead.web.routes.studying import GameShape
from crownhead.web.views import Json

_BATCH = 100
_FAULTS_SHOWN = 50
_LARGEST_ID = 2**63 - 1


def _search(request: Request) -> library.Search:
    query = request.query_params
    before, fen = query.get("before", "0"), query.get("fen", "").strip()
    if not (before.isdecimal() and len(before) < 18):
        raise CrownheadError("'before' must be a game's number.")
    board = Board(fen, rules=chosen_rules(request)) if fen else None
    player, event, result = (query.get(name, "") for name in ("player", "event", "result"))
    return library.Search(player=player, event=event, result=result, board=board, before=int(before))


async def search(request: Request) -> Response:
    database, owner, wanted = parts_of(request).database, owner_of(request), _search(request)
    games, total = await asyncio.gather(
        database.read(library.find, owner, wanted), database.read(library.count, owner, wanted)
    )
    return JSONResponse({"games": games, "total": total})


async def explore(request: Request) -> Response:
    board = (await body(request, Place)).board()
    return JSONResponse(await parts_of(request).database.read(library.moves_played, owner_of(request), board))


async def stored_text(request: Request) -> str:
    game_id = min(request.path_params["id"], _LARGEST_ID)
    text = await parts_of(request).database.read(library.text_of, owner_of(request), game_id)
    if text is None:
        raise NotFoundError("There is no such game in this library.")
    return text


async def show_game(request: Request) -> Response:
    return JSONResponse({"pdn": await stored_text(request)})


async def delete_game(request: Request) -> Response:
    await stored_text(request)
    deleted = await parts_of(request).database.write(library.remove, owner_of(request), [request.path_params["id"]])
    return JSONResponse({"deleted": deleted})


async def _matching_ids(request: Request, wanted: library.Search) -> AsyncIterator[list[int]]:
    """Newest first, a batch at a time."""
    while found := await parts_of(request).database.read(library.find, owner_of(request), wanted, _BATCH):
        yield [game["id"] for game in found]
        wanted = replace(wanted, before=found[-1]["id"])


async def delete_matching(request: Request) -> Response:
    deleted = 0
    async for ids in _matching_ids(request, _search(request)):
        for start in range(0, len(ids), 20):  # short transactions, so that games in play are not held up
            deleted += await parts_of(request).database.write(
                library.remove, owner_of(request), ids[start : start + 20]
            )
    return JSONResponse({"deleted": deleted})


async def export(request: Request) -> Response:
    batches = [ids async for ids in _matching_ids(request, _search(request))]

    async def oldest_first() -> AsyncIterator[str]:
        for ids in reversed(batches):
            texts = await parts_of(request).database.read(library.texts, owner_of(request), ids[::-1])
            yield "".join(f"{text}\n" for text in texts)

    headers = {"Content-Disposition": 'attachment; filename="crownhead.pdn"'}
    return StreamingResponse(oldest_first(), media_type="application/x-pdn; charset=utf-8", headers=headers)


async def _room(request: Request) -> int:
    room = limits.LIBRARY_GAMES - await parts_of(request).database.read(
        library.count, owner_of(request), library.Search()
    )
    if room <= 0:
        raise limits.TooManyError(f"A library holds {limits.LIBRARY_GAMES:,} games. Delete some first.")
    return room


async def save_game(request: Request) -> Response:
    shape = await body(request, GameShape, limits.STUDY_BYTES)
    await _room(request)
    entry = await asyncio.to_thread(lambda: library.prepared(shape.game(), owner_of(request)))
    return JSONResponse({"added": await parts_of(request).database.write(library.add, [entry])})


class _Import:
    def __init__(self, file: IO[bytes], size: int, owner: str, source: str) -> None:
        self._binary = cast(io.BufferedReader, io.BufferedReader(cast(io.RawIOBase, file)))
        self._size, self._owner, self._source = size, owner, source
        self._games: Iterator[pdn.Game] = read_binary(self._binary)
        self.report: Json = {"share": 0, "games": 0, "added": 0, "known": 0, "faulty": 0, "first": None, "errors": []}

    def next_batch(self) -> list[library.Entry] | None:
        """A faulty game is kept if any of its moves could be read. None at the end of the file."""
        games, entries = list(islice(self._games, _BATCH)), []
        for game in games:
            self.report["games"] += 1
            self.report["faulty"] += bool(game.errors)
            if game.errors and len(self.report["errors"]) < _FAULTS_SHOWN:
                fault = game.errors[0]
                self.report["errors"].append(f"Game {self.report['games']}, line {fault.line}: {fault.message}.")
            if game.steps or not game.errors:
                entries.append(library.prepared(game, self._owner, source=self._source))
        self.report["share"] = 1 if self._binary.closed else self._binary.tell() / max(1, self._size)
        return entries if games else None


async def import_file(request: Request) -> Response:
    """The body is the file. The answer is a stream of reports on how far it has got."""
    parts, owner, room = parts_of(request), owner_of(request), await _room(request)
    file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (it outlives this function, and closes with its reader)
    try:
        with parts.imports.holding(owner):
            size = sum([file.write(chunk) async for chunk in chunks(request, limits.IMPORT_BYTES)])
        file.seek(0)
    except BaseException as error:
        file.close()
        if isinstance(error, OSError):
            raise StorageError(f"The file could not be received: {error.strerror}.") from error
        raise
    job = _Import(file, size, owner, tidy_name(request.query_params.get("name", ""))[:100] or "Imported")

    async def reports() -> AsyncIterator[Json]:
        with file, parts.imports.holding(owner):
            while (entries := await asyncio.to_thread(job.next_batch)) is not None:
                if job.report["added"] >= room:
                    await _room(request)
                added = await parts.database.write(library.add, entries)
                if entries and not job.report["first"]:
                    job.report["first"] = await parts.database.read(library.id_of, entries[0])
                job.report["added"] += added
                job.report["known"] += len(entries) - added
                yield job.report
            yield job.report

    return streamed(reports())


ROUTES = [
    Route("/api/library", search),
    Route("/api/library", save_game, methods=["POST"]),
    Route("/api/library", delete_matching, methods=["DELETE"]),
    Route("/api/library/explore", explore, methods=["POST"]),
    Route("/api/library/import", import_file, methods=["POST"]),
    Route("/api/library/export", export),
    Route("/api/library/{id:int}", show_game),
    Route("/api/library/{id:int}", delete_game, methods=["DELETE"]),
]
