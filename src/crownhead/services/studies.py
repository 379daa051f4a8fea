"""The analysis board: reading and writing a game's tree, the engine's lines, and reviews."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from crownhead import pdn
from crownhead.coach import judging
from crownhead.engine.results import Limit, Result
from crownhead.errors import CrownheadError
from crownhead.pdn.scanning import MAX_DEPTH
from crownhead.rules.board import Board
from crownhead.rules.values import Color, Position
from crownhead.services import limits
from crownhead.services.caller import Caller
from crownhead.services.engine import EngineService
from crownhead.services.errors import TooLargeError
from crownhead.services.fair_play import FairPlay
from crownhead.services.inputs import BoardRequest, GameRequest, TextRequest
from crownhead.services.interfaces import Pool, Workers
from crownhead.services.views.board import ExplanationView, PdnView, board_view, line_view
from crownhead.services.views.study import (
    EngineLine,
    EngineLines,
    GameView,
    ReviewedMove,
    TableVerdict,
    TableVerdicts,
    steps_view,
)
from crownhead.tables.probing import probe_moves

_ANALYSIS = Limit(time=10)
_LINES, _SHOWN_PLIES, _FIRST_DEPTH_SHOWN = 3, 12, 8


def game_from(request: GameRequest) -> pdn.Game:
    unused = dict(enumerate(request.lines))

    def steps(index: int, position: Position, depth: int) -> list[pdn.Step]:
        if index not in unused or depth > MAX_DEPTH:
            raise CrownheadError(f"Variations must form a tree, at most {MAX_DEPTH} deep.")
        board, line = Board(position, rules=request.rules), []
        for step in unused.pop(index):
            variations = [steps(other, board.position, depth + 1) for other in step.variations]
            move, marks = board.parse_move(step.move), tuple(step.marks)
            line.append(pdn.Step(move, marks=marks, before=step.before, comment=step.comment, variations=variations))
            board.push(move)
        return line

    game = pdn.Game(request.board(), tags=request.tags)
    game.comment, game.steps = request.comment, steps(0, game.start().position, 0)
    return game


def _read_first_game(request: TextRequest) -> GameView:
    text = request.text.strip()
    if text.lstrip("\"'").upper().replace(" ", "").startswith(("B:", "W:")):
        games = iter([pdn.Game(Board(text, rules=request.rules))])
    else:
        games = pdn.parse(text, rules=request.rules)
    game = next(games, None)
    if game is None:
        raise CrownheadError("There is no position or game in that text.")
    errors = [f"Line {fault.line}: {fault.message}." for fault in game.errors]
    if errors and not game.steps:
        raise CrownheadError(errors[0])
    return GameView(
        tags=game.tags,
        comment=game.comment,
        start=board_view(game.start()),
        steps=steps_view(game.start().position, game.steps),
        errors=errors,
        more=next(games, None) is not None,
    )


def _for_red(board: Board, score: int) -> int:
    return score if board.turn is Color.RED else -score


def _lines_view(board: Board, results: list[Result]) -> EngineLines:
    lines = [
        EngineLine(
            score=_for_red(board, result.score),
            proven=result.proven,
            line=line_view(board.position, result.line[:_SHOWN_PLIES]),
        )
        for result in results
    ]
    return EngineLines(depth=results[0].depth, lines=lines)


class StudyService:
    def __init__(self, workers: Workers, engine: EngineService, fair_play: FairPlay) -> None:
        self._workers, self._engine, self._fair_play = workers, engine, fair_play

    async def read(self, request: TextRequest) -> GameView:
        return await self._workers.run(Pool.PARSING, partial(_read_first_game, request))

    async def write(self, request: GameRequest) -> PdnView:
        return PdnView(pdn=await self._workers.run(Pool.PARSING, lambda: str(game_from(request))))

    async def _board_for_engine(self, caller: Caller, request: BoardRequest) -> Board:
        """Whatever can be refused is refused here, before an answer starts to stream."""
        board = request.board()
        await self._fair_play.check_analysis(caller, board)
        self._engine.jobs.check(caller.owner)
        return board

    async def analyse(self, caller: Caller, request: BoardRequest) -> AsyncIterator[TableVerdicts | EngineLines]:
        """The tables' verdict on each move, then the best lines after each depth. Closing it stops the search."""
        return self._analysis(caller.owner, await self._board_for_engine(caller, request))

    async def _analysis(self, owner: str, board: Board) -> AsyncIterator[TableVerdicts | EngineLines]:
        loop = asyncio.get_running_loop()
        depths: asyncio.Queue[list[Result] | None] = asyncio.Queue()

        def on_depth(results: list[Result]) -> None:
            if results[0].depth >= _FIRST_DEPTH_SHOWN:
                loop.call_soon_threadsafe(depths.put_nowait, results)

        async with self._engine.searcher(owner, board) as searcher:
            entries = await self._engine.think(partial(probe_moves, board)) or {}
            verdicts = [TableVerdict(move=str(m), result=e.result, distance=e.distance) for m, e in entries.items()]
            yield TableVerdicts(tables=verdicts)
            work = partial(searcher.analyse, board, _ANALYSIS, lines=_LINES, listener=on_depth)
            search = asyncio.create_task(self._engine.think(work))
            search.add_done_callback(lambda _: depths.put_nowait(None))
            try:
                while results := await depths.get():
                    yield _lines_view(board, results)
                yield _lines_view(board, await search)
            finally:
                search.cancel()

    async def review(self, caller: Caller, request: BoardRequest) -> AsyncIterator[ReviewedMove]:
        """For each move: the score after it, and its mark and reason if it has them."""
        board = await self._board_for_engine(caller, request)
        if len(board.moves) > limits.REVIEW_PLIES:
            raise TooLargeError(f"A review covers at most {limits.REVIEW_PLIES} plies.")
        return self._review(caller.owner, board)

    async def _review(self, owner: str, board: Board) -> AsyncIterator[ReviewedMove]:
        async with self._engine.searcher(owner, board) as searcher:
            judgements = judging.review(searcher, pdn.Game.from_board(board))
            while judgement := await self._engine.think(lambda: next(judgements, None)):
                explanation = judgement.explanation(to_player=False) if judgement.mark else None
                yield ReviewedMove(
                    turn=judgement.board.turn,
                    score=_for_red(judgement.board, judging.capped(judgement.played.score)) / judging.DECIDED,
                    mark=judgement.mark,
                    loss=judgement.loss,
                    explanation=ExplanationView.of(judgement.board, explanation) if explanation else None,
                )
