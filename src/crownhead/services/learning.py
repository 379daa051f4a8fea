"""Lessons, puzzles and book problems, and each player's progress through them."""

from collections import Counter
from functools import partial

from crownhead import pdn
from crownhead.coach import progress as advice
from crownhead.coach.exercises import answer
from crownhead.coach.lessons import Exercise, Goal, diagrams, lessons
from crownhead.levels import Level
from crownhead.pdn.game import RESULTS
from crownhead.rules.values import Rules, Verdict
from crownhead.services.caller import Caller
from crownhead.services.engine import EngineService
from crownhead.services.errors import NotFoundError
from crownhead.services.fair_play import FairPlay
from crownhead.services.inputs import PlayerChoice, ResultRequest, TryRequest
from crownhead.services.interfaces import Pool, Storage, Workers
from crownhead.services.library import LibraryService
from crownhead.services.people import chosen_player
from crownhead.services.views.board import ExplanationView, MoveView, board_view
from crownhead.services.views.learning import (
    AnswerView,
    ExerciseView,
    LessonView,
    LevelRecord,
    ListedProblem,
    Overview,
    ProblemSet,
    PuzzleStanding,
    PuzzleView,
    RecordView,
    Suggestion,
)
from crownhead.store import library, progress
from crownhead.store.progress import Attempt, Kind


def _as_problem(game_id: int, text: str) -> Exercise:
    """A set-up position, to be played out for the side to move."""
    game = next(pdn.parse(text))
    start, result = game.start(), game.tags.get("Result")
    is_lost = result == RESULTS[start.turn.opponent]
    goal = Goal.DRAW if is_lost or result == RESULTS[None] else Goal.WIN
    task = f"{start.turn.title()} to move and {goal}."
    if is_lost:
        task = f"{start.turn.title()} to move. The book says that this is lost: hold out as long as you can."
    return Exercise(str(game_id), game.tags.get("Event") or "A problem", task, start.fen(), goal, start.rules)


class LearningService:
    def __init__(
        self, storage: Storage, workers: Workers, engine: EngineService, games: LibraryService, fair_play: FairPlay
    ) -> None:
        self._storage, self._workers, self._engine = storage, workers, engine
        self._games, self._fair_play = games, fair_play

    async def _tried(self, owner: str, who: PlayerChoice, kind: Kind) -> dict[str, bool]:
        """Whether each item was solved, in the order that they were met."""
        player = await chosen_player(self._storage, owner, who)
        if who.name and not player:
            return {}
        attempts = await self._storage.read(progress.attempts, owner, player.id if player else None, kind)
        return {attempt.item: attempt.solved for attempt in attempts}

    async def record(self, owner: str, who: PlayerChoice) -> RecordView:
        player = await chosen_player(self._storage, owner, who)
        results = await self._storage.read(progress.results, owner, player.id if player else None, who.name)
        counts, suggested = Counter(results), advice.suggested_level(results)
        return RecordView(
            levels=[
                LevelRecord(level=level, **{verdict.value: counts[level, verdict] for verdict in Verdict})
                for level in Level
            ],
            suggestion=Suggestion(level=suggested[0], after=suggested[1]) if suggested else None,
        )

    async def overview(self, owner: str, who: PlayerChoice, rules: Rules) -> Overview:
        done = await self._tried(owner, who, Kind.LESSON)
        puzzles = list((await self._tried(owner, who, Kind.PUZZLE)).values())
        return Overview(
            lessons=[LessonView.of(lesson, solved=done.get(lesson.id, False)) for lesson in lessons(rules)],
            puzzles=PuzzleStanding(solved=sum(puzzles), difficulty=advice.difficulty_after(puzzles)),
            sets=[ProblemSet(**row) for row in await self._storage.read(library.problem_sets, owner)],
        )

    def diagrams(self, rules: Rules) -> dict[str, ExerciseView]:
        return {name: ExerciseView.of(exercise) for name, exercise in diagrams(rules).items()}

    async def next_puzzle(self, owner: str, who: PlayerChoice) -> PuzzleView:
        tried = await self._tried(owner, who, Kind.PUZZLE)
        puzzle = await self._workers.run(Pool.PARSING, partial(advice.next_puzzle, tried))
        return PuzzleView.of(puzzle.exercise, difficulty=puzzle.difficulty)

    async def problems(self, owner: str, who: PlayerChoice, source: str) -> list[ListedProblem]:
        done = await self._tried(owner, who, Kind.PROBLEM)
        found = await self._storage.read(library.problems, owner, source)
        return [ListedProblem(id=str(id_), title=title, solved=done.get(str(id_), False)) for id_, title in found]

    async def problem(self, owner: str, game_id: int) -> ExerciseView:
        text = await self._games.text(owner, game_id)
        return ExerciseView.of(await self._workers.run(Pool.PARSING, partial(_as_problem, game_id, text)))

    async def try_move(self, caller: Caller, request: TryRequest) -> AnswerView:
        board = request.board()
        before = board.copy()
        move = before.pop()
        await self._fair_play.check_advice(caller, before)
        async with self._engine.searcher(caller.owner, board) as searcher:
            said = await self._engine.think(partial(answer, searcher, before, move, request.goal, tuple(request.line)))
        reply = None
        if said.reply:
            reply = MoveView.of(board.position, said.reply)
            board.push(said.reply)
        explanation = ExplanationView.of(before, said.explanation) if said.explanation else None
        return AnswerView(
            status=said.status, text=said.text, reply=reply, board=board_view(board), explanation=explanation
        )

    async def _difficulty(self, owner: str, kind: Kind, item: str, rules: Rules) -> int | None:
        """An item's difficulty, which is 0 for all but puzzles; or None if there is no such item."""
        if kind is Kind.PUZZLE:
            puzzle = (await self._workers.run(Pool.PARSING, advice.puzzles)).get(item)
            return puzzle.difficulty if puzzle else None
        if kind is Kind.LESSON:
            return 0 if any(lesson.id == item for lesson in lessons(rules)) else None
        game_id = int(item) if item.isdecimal() and len(item) <= library.ID_DIGITS else 0
        return None if await self._storage.read(library.text_of, owner, game_id) is None else 0

    async def note_result(self, owner: str, request: ResultRequest, rules: Rules) -> None:
        player = await chosen_player(self._storage, owner, request)
        difficulty = await self._difficulty(owner, request.kind, request.item, rules)
        if difficulty is None or (request.name and not player):
            raise NotFoundError(f"There is no such {request.kind}, or no such name on this device.")
        attempt = Attempt(request.item, difficulty, request.solved)
        await self._storage.write(progress.note_attempt, owner, player.id if player else None, request.kind, attempt)
