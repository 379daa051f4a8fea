"""The analysis board."""

from fastapi import APIRouter, Response

from crownhead.services.inputs import BoardRequest, GameRequest, TextRequest
from crownhead.services.views.board import BoardView, PdnView, board_view
from crownhead.services.views.study import EngineLines, GameView, ReviewedMove, TableVerdicts
from crownhead.web.bodies import JsonRoute, WholeGameRoute
from crownhead.web.context import Context
from crownhead.web.responses import streamed

router = APIRouter(prefix="/api", route_class=JsonRoute)


@router.post("/position")
async def position(request: BoardRequest) -> BoardView:
    return board_view(request.board())


@router.post("/study/analyse", response_model=TableVerdicts | EngineLines)
async def analyse(context: Context, request: BoardRequest) -> Response:
    return streamed(await context.services.studies.analyse(context.caller, request))


@router.post("/study/review", response_model=ReviewedMove)
async def review(context: Context, request: BoardRequest) -> Response:
    return streamed(await context.services.studies.review(context.caller, request))


async def read_game(context: Context, request: TextRequest) -> GameView:
    return await context.services.studies.read(request)


async def write_game(context: Context, request: GameRequest) -> PdnView:
    return await context.services.studies.write(request)


router.add_api_route("/study/read", read_game, methods=["POST"], route_class_override=WholeGameRoute)
router.add_api_route("/study/write", write_game, methods=["POST"], route_class_override=WholeGameRoute)
