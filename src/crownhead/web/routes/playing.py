"""Matches: opening one, commanding it, following it, and asking the coach about it."""

import asyncio
from contextlib import suppress
from typing import Annotated

import segno
from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from crownhead.errors import CrownheadError
from crownhead.play.commands import Action, Command, NotYoursError, RefusedError
from crownhead.play.settings import Settings
from crownhead.play.state import SEATS, Match
from crownhead.store import matches
from crownhead.web import limits
from crownhead.web.hall import Table, Watcher
from crownhead.web.requests import Body, MoveText, Name, body, owner_of, parts_of, require_help_allowed
from crownhead.web.views import explanation_view

_HEARTBEAT_SECONDS = 10


class NewMatch(Body):
    settings: Settings = Settings()
    name: Name = ""


class Order(Body):
    action: Action
    revision: Annotated[int, Field(ge=0, lt=2**53)]
    move: MoveText = ""
    name: Name = ""


async def _table(connection: Request | WebSocket) -> Table:
    return await parts_of(connection).hall.table(connection.path_params["id"], owner_of(connection))


def _shown(table: Table, request: Request, *, fresh: bool = True) -> Response:
    return Response(table.view_for(owner_of(request), fresh=fresh), media_type="application/json")


async def status(request: Request) -> Response:
    return JSONResponse({"compiling": parts_of(request).engine.compiling})


async def list_matches(request: Request) -> Response:
    database, owner = parts_of(request).database, owner_of(request)
    listed = [
        {
            "id": match.id,
            "mode": match.settings.mode,
            "names": [match.name_of(seat) for seat in SEATS],
            "plies": len(match.game.board.moves),
        }
        for match in await database.read(matches.open_matches, owner)
        if not match.is_over
    ]
    return JSONResponse({"latest": await database.read(matches.latest_id, owner), "open": listed})


async def open_match(request: Request) -> Response:
    wanted = await body(request, NewMatch)
    return _shown(await parts_of(request).hall.open(owner_of(request), wanted.name, wanted.settings), request)


async def show_match(request: Request) -> Response:
    return _shown(await _table(request), request)


async def command(request: Request) -> Response:
    order, table = await body(request, Order), await _table(request)
    await table.submit(Command(sender=owner_of(request), **dict(order)))
    return _shown(table, request, fresh=False)


async def _invitation_url(request: Request) -> str:
    site = parts_of(request).reach.url_for_others(request.headers["host"])
    return f"{site}/join/{(await _table(request)).match.id}"


async def invitation(request: Request) -> Response:
    reach = parts_of(request).reach
    return JSONResponse({"url": await _invitation_url(request), "reachable": bool(reach.lan_url or reach.public_url)})


async def qr_code(request: Request) -> Response:
    code = segno.make(await _invitation_url(request), error="m")
    picture = code.svg_inline(scale=6, border=3, light="#fff")
    return Response(picture.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1), media_type="image/svg+xml")


async def record(request: Request) -> Response:
    return JSONResponse({"pdn": str((await _table(request)).match.record())})


async def _match_to_help_with(request: Request) -> Match:
    match = (await _table(request)).match
    if not match.seats_of(owner_of(request)):
        raise NotYoursError("Only the players can ask for help.")
    await require_help_allowed(request)
    return match


async def hint(request: Request) -> Response:
    match, engine = await _match_to_help_with(request), parts_of(request).engine
    if not match.in_play:
        raise RefusedError("There is no move to make.")
    board = match.game.board.copy()
    async with engine.searcher(owner_of(request), board) as searcher:
        from crownhead.coach import judging

        explanation = await engine.think(lambda: judging.hint(searcher, board))
    return JSONResponse({"revision": match.revision, "explanation": explanation_view(board, explanation)})


async def coach(request: Request) -> Response:
    """What the coach has to say of the last move, if anything."""
    match, engine = await _match_to_help_with(request), parts_of(request).engine
    board = match.game.board.copy()
    move = board.pop()
    async with engine.searcher(owner_of(request), board) as searcher:
        from crownhead.coach import judging

        judgement = await engine.think(lambda: judging.judge(searcher, board, move))
    explanation = judgement.explanation() if judgement.deserves_a_word else None
    shown = explanation and explanation_view(board, explanation)
    return JSONResponse({"revision": match.revision, "mistake": bool(judgement.mark), "explanation": shown})


async def _pass_on_news(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await watcher.has_news.wait()
            watcher.has_news.clear()
            await socket.send_text(watcher.news.popleft() if watcher.news else "{}")
            if watcher.news:
                watcher.has_news.set()


async def _follow(socket: WebSocket, table: Table) -> None:
    """A page is sent each new view. All that it sends is a revision, to say that the bot may now answer it."""
    watcher, rate = Watcher(owner_of(socket)), limits.Rate()
    is_player = bool(table.match.seats_of(watcher.owner)) or watcher.owner == table.match.owner
    table.watchers.add(watcher)
    table.tell_all()
    sending = asyncio.create_task(_pass_on_news(socket, watcher))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if is_player and message.get("text") == str(table.match.revision):
                table.wake_bot(table.match.revision)
            if not rate.allows(watcher.owner):
                await asyncio.sleep(1 / limits.REQUESTS_A_SECOND)
    finally:
        sending.cancel()
        table.watchers.discard(watcher)
        table.tell_all()


async def live(socket: WebSocket) -> None:
    await socket.accept()
    try:
        with parts_of(socket).sockets.holding(owner_of(socket)):
            await _follow(socket, await _table(socket))
    except CrownheadError as error:
        with suppress(WebSocketDisconnect):
            await socket.send_json({"error": str(error), "final": True})
            await socket.close(1008)


ROUTES = [
    Route("/api/status", status),
    Route("/api/matches", list_matches),
    Route("/api/matches", open_match, methods=["POST"]),
    Route("/api/matches/{id}", show_match),
    Route("/api/matches/{id}", command, methods=["POST"]),
    Route("/api/matches/{id}/invitation", invitation),
    Route("/api/matches/{id}/qr.svg", qr_code),
    Route("/api/matches/{id}/pdn", record),
    Route("/api/matches/{id}/hint", hint, methods=["POST"]),
    Route("/api/matches/{id}/coach", coach, methods=["POST"]),
    WebSocketRoute("/api/matches/{id}/live", live),
]
