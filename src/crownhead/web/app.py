"""The application, put together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from crownhead.errors import CrownheadError
from crownhead.play.commands import NotYoursError, RefusedError
from crownhead.store.database import Database, StorageError
from crownhead.web import limits
from crownhead.web.engine_room import EngineRoom
from crownhead.web.guard import Guard, Reach, refusal
from crownhead.web.hall import Hall, NotFoundError
from crownhead.web.requests import Parts
from crownhead.web.routes import learning, pages, playing, shelving, studying

_STATUSES = (
    (NotYoursError, 403),
    (NotFoundError, 404),
    (RefusedError, 409),
    (limits.TooLargeError, 413),
    (limits.TooManyError, 429),
    (StorageError, 507),
    (Exception, 400),
)


async def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return refusal(next(status for kind, status in _STATUSES if isinstance(error, kind)), str(error))
    if error.status_code == 404 and not request.url.path.startswith("/api/"):
        return pages.page("missing", 404)
    return refusal(error.status_code, error.detail)


def create_app(database: Database, reach: Reach, announce: Callable[[str], None]) -> ASGIApp:
    engine = EngineRoom(announce)
    hall = Hall(database, engine)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(engine.run()), asyncio.create_task(hall.sweep())]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    routes = [*playing.ROUTES, *studying.ROUTES, *shelving.ROUTES, *learning.ROUTES, *pages.ROUTES]
    handlers = dict.fromkeys((CrownheadError, HTTPException, ClientDisconnect), _refuse)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)
    app.router.redirect_slashes = False
    sockets = limits.AtOnce(limits.SOCKETS, "This device has too many pages open. Close some.")
    imports = limits.AtOnce(1, "Another file is being imported. Wait for it to finish.", in_all=3)
    app.state.parts = Parts(database, engine, hall, reach, sockets, imports)
    return Guard(app, reach, database.host_key)
