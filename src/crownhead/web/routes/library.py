"""A device's own library: search, save, import, export and delete."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from crownhead.rules.board import Board
from crownhead.services import limits
from crownhead.services.inputs import BoardRequest, GameRequest
from crownhead.services.views.board import PdnView
from crownhead.services.views.library import Added, Deleted, ImportReport, PlayedMove, SearchResult
from crownhead.store.library import ID_DIGITS, Search
from crownhead.web.bodies import JsonRoute, WholeGameRoute, read_body
from crownhead.web.context import Context
from crownhead.web.responses import streamed

router = APIRouter(prefix="/api/library", route_class=JsonRoute)


async def _search(
    context: Context,
    player: str = "",
    event: str = "",
    result: str = "",
    fen: str = "",
    before: Annotated[int, Query(ge=0, lt=10**ID_DIGITS)] = 0,
) -> Search:
    board = Board(fen.strip(), rules=context.rules) if fen.strip() else None
    return Search(player=player, event=event, result=result, board=board, before=before)


SearchQuery = Annotated[Search, Depends(_search)]


@router.get("")
async def search(context: Context, query: SearchQuery) -> SearchResult:
    return await context.services.library.search(context.owner, query)


async def save_game(context: Context, request: GameRequest) -> Added:
    return await context.services.library.save(context.owner, request)


router.add_api_route("", save_game, methods=["POST"], route_class_override=WholeGameRoute)


@router.delete("")
async def delete_matching(context: Context, query: SearchQuery) -> Deleted:
    return await context.services.library.delete_matching(context.owner, query)


@router.post("/explore")
async def explore(context: Context, request: BoardRequest) -> list[PlayedMove]:
    return await context.services.library.explore(context.owner, request)


@router.post("/import", response_model=ImportReport)
async def import_file(context: Context, request: Request, name: str = "") -> Response:
    """The body is the file."""
    imports = context.services.imports
    return streamed(await imports.start(context.owner, name, lambda: read_body(request, limits.IMPORT_BYTES)))


@router.get("/export", include_in_schema=False)
async def export(context: Context, query: SearchQuery) -> Response:
    return StreamingResponse(
        context.services.library.export(context.owner, query),
        media_type="application/x-pdn; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="crownhead.pdn"'},
    )


@router.get("/{id:row_id}")
async def show_game(context: Context, id: int) -> PdnView:
    return PdnView(pdn=await context.services.library.text(context.owner, id))


@router.delete("/{id:row_id}")
async def delete_game(context: Context, id: int) -> Deleted:
    return await context.services.library.delete(context.owner, id)
