"""The analysis board: positions, games as trees, the engine's lines, and reviews."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from crownhead import pdn
from crownhead.errors import CrownheadError
from crownhead.pdn.scanning import MAX_DEPTH
from crownhead.rules.board import Board
from crownhead.rules.moves import after
from crownhead.rules.values import Color, Position
from crownhead.web import limits
from crownhead.web.requests import Body, MoveText, Place, body, owner_of, parts_of, require_help_allowed, streamed
from crownhead.web.views import Json, board_view, explanation_view, line_view, move_view

if TYPE_CHECKING:
    from crownhead.engine.results import Result

_ANALYSIS_SECONDS, _ANALYSIS_LINES, _SHOWN_PLIES, _SHALLOW = 10, 3, 12, 8


class Pasted(Place):
    text: str


class StepShape(Body):
    move: MoveText
    marks: list[str] = []
    before: str = ""
    comment: str = ""
    variations: list[int] = []  # places in `GameShape.lines`


class GameShape(Place):
    """A tree of moves as a flat list of lines, the main one first, so that depth costs no nesting."""

    tags: dict[str, str] = {}
    comment: str = ""
    lines: list[list[StepShape]] = [[]]

    def game(self) -> pdn.Game:
        unused = dict(enumerate(self.lines))

        def steps(place: int, position: Position, depth: int) -> list[pdn.Step]:
            if place not in unused or depth > MAX_DEPTH:
                raise CrownheadError(f"Variations must form a tree, at most {MAX_DEPTH} deep.")
            board, line = Board(position, rules=self.rules), []
            for shape in unused.pop(place):
                variations = [steps(other, board.position, depth + 1) for other in shape.variations]
                move = board.parse_move(shape.move)
                board.push(move)
                line.append(
                    pdn.Step(
                        move,
                        marks=tuple(shape.marks),
                        before=shape.before,
                        comment=shape.comment,
                        variations=variations,
                    )
                )
            return line

        game = pdn.Game(self.board(), tags=self.tags)
        game.comment, game.steps = self.comment, steps(0, game.start().position, 0)
        return game


def _steps_view(position: Position, steps: list[pdn.Step]) -> list[Json]:
    line = []
    for step in steps:
        variations = [_steps_view(position, variation) for variation in step.variations]
        notes = {"marks": step.marks, "before": step.before, "comment": step.comment, "variations": variations}
        line.append({"move": move_view(position, step.move), **notes})
        position = after(position, step.move)
    return line


def _pasted_game(pasted: Pasted) -> Json:
    text = pasted.text.strip()
    if text.lstrip("\"'").upper().replace(" ", "").startswith(("B:", "W:")):
        games = iter([pdn.Game(Board(text, rules=pasted.rules))])
    else:
        games = pdn.parse(text, rules=pasted.rules)
    game = next(games, None)
    if game is None:
        raise CrownheadError("There is no position or game in that text.")
    errors = [f"Line {fault.line}: {fault.message}." for fault in game.errors]
    if errors and not game.steps:
        raise CrownheadError(errors[0])
    start, more = game.start(), next(games, None) is not None
    steps = _steps_view(start.position, game.steps)
    return {
        "tags": game.tags,
        "comment": game.comment,
        "start": board_view(start),
        "steps": steps,
        "errors": errors,
        "more": more,
    }


async def position(request: Request) -> Response:
    return JSONResponse(board_view((await body(request, Place)).board()))


async def read_game(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_pasted_game, await body(request, Pasted, limits.STUDY_BYTES)))


async def write_game(request: Request) -> Response:
    shape = await body(request, GameShape, limits.STUDY_BYTES)
    return JSONResponse({"pdn": await asyncio.to_thread(lambda: str(shape.game()))})


def _for_red(board: Board, score: int) -> int:
    return score if board.turn is Color.RED else -score


def _lines_view(board: Board, results: list["Result"]) -> Json:
    lines = [
        {
            "score": _for_red(board, r.score),
            "proven": r.proven,
            "line": line_view(board.position, r.line[:_SHOWN_PLIES]),
        }
        for r in results
    ]
    return {"depth": results[0].depth, "lines": lines}


async def _engine_board(request: Request) -> Board:
    board = (await body(request, Place)).board()
    await require_help_allowed(request)
    parts_of(request).engine.jobs.check(owner_of(request))
    return board


async def analyse(request: Request) -> Response:
    """The tables' verdict on each move, then the best lines after each depth. Hanging up stops the search."""
    board, engine = await _engine_board(request), parts_of(request).engine

    async def messages() -> AsyncIterator[Json]:
        async with engine.searcher(owner_of(request), board) as searcher:
            from crownhead.engine.results import Limit
            from crownhead.tables.probing import probe_moves

            verdicts = await engine.think(lambda: probe_moves(board)) or {}
            yield {"tables": [{"move": str(move), **asdict(entry)} for move, entry in verdicts.items()]}
            loop = asyncio.get_running_loop()
            news: asyncio.Queue[list[Result] | None] = asyncio.Queue()

            def hear(results: list["Result"]) -> None:
                if results[0].depth >= _SHALLOW:
                    loop.call_soon_threadsafe(news.put_nowait, results)

            limit = Limit(time=_ANALYSIS_SECONDS)
            search = asyncio.create_task(
                engine.think(lambda: searcher.analyse(board, limit, lines=_ANALYSIS_LINES, listener=hear))
            )
            search.add_done_callback(lambda _: news.put_nowait(None))
            while results := await news.get():
                yield _lines_view(board, results)
            yield _lines_view(board, await search)

    return streamed(messages())


async def review(request: Request) -> Response:
    """One message for each move: the score after it, and its mark and reason if it has them."""
    board, engine = await _engine_board(request), parts_of(request).engine
    if len(board.moves) > limits.REVIEW_PLIES:
        raise limits.TooLargeError(f"A review covers at most {limits.REVIEW_PLIES} plies.")

    async def messages() -> AsyncIterator[Json]:
        async with engine.searcher(owner_of(request), board) as searcher:
            from crownhead.coach import judging

            judgements = judging.review(searcher, pdn.Game.from_board(board))
            while judgement := await engine.think(lambda: next(judgements, None)):
                explanation = judgement.explanation() if judgement.mark else None
                yield {
                    "turn": judgement.board.turn,
                    "score": _for_red(judgement.board, judging.capped(judgement.played.score)) / judging.DECIDED,
                    "mark": judgement.mark,
                    "loss": judgement.loss,
                    "explanation": explanation and explanation_view(judgement.board, explanation),
                }

    return streamed(messages())


ROUTES = [
    Route("/api/position", position, methods=["POST"]),
    Route("/api/study/read", read_game, methods=["POST"]),
    Route("/api/study/write", write_game, methods=["POST"]),
    Route("/api/study/analyse", analyse, methods=["POST"]),
    Route("/api/study/review", review, methods=["POST"]),
]
