"""Lessons, puzzles, book problems, and each learner's progress."""

import asyncio
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from crownhead import pdn
from crownhead.coach import progress
from crownhead.coach.lessons import Exercise, Goal, diagrams, lessons
from crownhead.errors import CrownheadError
from crownhead.levels import Level
from crownhead.pdn.game import RESULTS
from crownhead.rules.values import Verdict
from crownhead.store import learners, library
from crownhead.web.hall import NotFoundError
from crownhead.web.requests import (
    Body,
    MoveText,
    Name,
    Place,
    body,
    chosen_rules,
    owner_of,
    parts_of,
    require_help_allowed,
    tidy_name,
)
from crownhead.web.routes.shelving import stored_text
from crownhead.web.views import board_view, exercise_view, explanation_view, move_view

Kind = Literal["lesson", "puzzle", "problem"]


class Learner(Body):
    name: Name


class Try(Place):
    """The last of `moves` is the learner's new one."""

    goal: Goal
    line: Annotated[list[MoveText], Field(max_length=50)] = []


class Result(Learner):
    kind: Kind
    item: Annotated[str, Field(max_length=20, pattern=r"^[\w-]+$")]
    solved: bool


async def _tried(request: Request, kind: Kind) -> dict[str, bool]:
    name = tidy_name(request.query_params.get("name", ""))
    attempts = await parts_of(request).database.read(learners.attempts, owner_of(request), name, kind)
    return {attempt.item: attempt.solved for attempt in attempts}


async def list_names(request: Request) -> Response:
    return JSONResponse(await parts_of(request).database.read(learners.names, owner_of(request)))


async def add_name(request: Request) -> Response:
    name = (await body(request, Learner)).name
    if not name:
        raise CrownheadError("Type a name first.")
    await parts_of(request).database.write(learners.add_name, owner_of(request), name)
    return JSONResponse({"name": name})


async def record(request: Request) -> Response:
    name = tidy_name(request.query_params.get("name", ""))
    results = await parts_of(request).database.read(learners.results, owner_of(request), name)
    counts, suggestion = Counter(results), progress.suggested_level(results)
    levels = [{"level": level} | {verdict: counts[level, verdict] for verdict in Verdict} for level in Level]
    return JSONResponse(
        {"levels": levels, "suggestion": suggestion and {"level": suggestion[0], "after": suggestion[1]}}
    )


async def overview(request: Request) -> Response:
    done, puzzles = await _tried(request, "lesson"), await _tried(request, "puzzle")
    return JSONResponse(
        {
            "lessons": [
                exercise_view(lesson) | {"solved": done.get(lesson.id, False)}
                for lesson in lessons(chosen_rules(request))
            ],
            "puzzles": {
                "solved": sum(puzzles.values()),
                "difficulty": progress.difficulty_after(list(puzzles.values())),
            },
            "sets": await parts_of(request).database.read(library.problem_sets, owner_of(request)),
        }
    )


async def guide_diagrams(request: Request) -> Response:
    return JSONResponse({name: exercise_view(exercise) for name, exercise in diagrams(chosen_rules(request)).items()})


async def next_puzzle(request: Request) -> Response:
    puzzle = await asyncio.to_thread(progress.next_puzzle, await _tried(request, "puzzle"))
    return JSONResponse(exercise_view(puzzle.exercise) | {"difficulty": puzzle.difficulty})


async def problem_set(request: Request) -> Response:
    source, done = request.query_params.get("source", ""), await _tried(request, "problem")
    found = await parts_of(request).database.read(library.problems, owner_of(request), source)
    return JSONResponse([{"id": str(id_), "title": title, "solved": done.get(str(id_), False)} for id_, title in found])


async def problem(request: Request) -> Response:
    """A set-up position from the library, to be played out for the side to move."""
    game = next(pdn.parse(await stored_text(request)))
    start, result = game.start(), game.tags.get("Result")
    wins = result not in (RESULTS[None], RESULTS[start.turn.opponent])
    text = f"{start.turn.title()} to move and {'win' if wins else 'draw'}."
    if result == RESULTS[start.turn.opponent]:
        text = f"{start.turn.title()} to move. The book says that this is lost: hold out as long as you can."
    title = game.tags.get("Event") or "A problem"
    exercise = Exercise(
        str(request.path_params["id"]), title, text, start.fen(), Goal.WIN if wins else Goal.DRAW, start.rules
    )
    return JSONResponse(exercise_view(exercise))


async def try_move(request: Request) -> Response:
    attempt, engine = await body(request, Try), parts_of(request).engine
    await require_help_allowed(request)
    board = attempt.board()
    before = board.copy()
    move = before.pop()
    async with engine.searcher(owner_of(request), board) as searcher:
        from crownhead.coach.exercises import answer

        said = await engine.think(lambda: answer(searcher, before, move, attempt.goal, tuple(attempt.line)))
    reply = said.reply and move_view(board.position, said.reply)
    if said.reply:
        board.push(said.reply)
    explanation = said.explanation and explanation_view(before, said.explanation)
    return JSONResponse(
        {
            "status": said.status,
            "text": said.text,
            "reply": reply,
            "board": board_view(board),
            "explanation": explanation,
        }
    )


async def note_result(request: Request) -> Response:
    result, owner, database = await body(request, Result), owner_of(request), parts_of(request).database
    puzzle = (await asyncio.to_thread(progress.puzzles)).get(result.item) if result.kind == "puzzle" else None
    if result.kind == "problem":
        number = int(result.item) if result.item.isdecimal() and len(result.item) < 18 else 0
        known = await database.read(library.text_of, owner, number) is not None
    else:
        known = bool(puzzle) or any(result.item == lesson.id for lesson in lessons(chosen_rules(request)))
    if not known or result.name not in ["", *await database.read(learners.names, owner)]:
        raise NotFoundError(f"There is no such {result.kind}, or no such name on this device.")
    attempt = learners.Attempt(result.item, puzzle.difficulty if puzzle else 0, result.solved)
    await database.write(learners.note_attempt, owner, result.name, result.kind, attempt, first_counts=bool(puzzle))
    return JSONResponse({})


ROUTES = [
    Route("/api/learn", overview),
    Route("/api/learn/names", list_names),
    Route("/api/learn/names", add_name, methods=["POST"]),
    Route("/api/learn/record", record),
    Route("/api/learn/diagrams", guide_diagrams),
    Route("/api/learn/puzzle", next_puzzle),
    Route("/api/learn/problems", problem_set),
    Route("/api/learn/problems/{id:int}", problem),
    Route("/api/learn/try", try_move, methods=["POST"]),
    Route("/api/learn/result", note_result, methods=["POST"]),
]
