"""Views of players, exercises and progress."""

from dataclasses import asdict
from typing import Any, Self

from crownhead.coach.exercises import Status
from crownhead.coach.lessons import Exercise, Goal
from crownhead.levels import Level
from crownhead.rules.values import Rules, Verdict
from crownhead.services.views.board import BoardView, ExplanationView, MoveView, View, board_view
from crownhead.store.players import Picture


class PlayerView(View):
    id: str
    name: str
    picture: Picture


class ExerciseView(View):
    id: str
    title: str
    text: str
    fen: str
    goal: Goal
    rules: Rules
    line: tuple[str, ...]
    board: BoardView

    @classmethod
    def of(cls, exercise: Exercise, **more: Any) -> Self:
        return cls(**asdict(exercise), board=board_view(exercise.board()), **more)


class LessonView(ExerciseView):
    solved: bool


class PuzzleView(ExerciseView):
    difficulty: int


class PuzzleStanding(View):
    solved: int
    difficulty: int


class ProblemSet(View):
    source: str
    problems: int


class Overview(View):
    lessons: list[LessonView]
    puzzles: PuzzleStanding
    sets: list[ProblemSet]


class ListedProblem(View):
    id: str
    title: str
    solved: bool


class LevelRecord(View):
    level: Level
    win: int
    draw: int
    loss: int


class Suggestion(View):
    level: Level
    after: Verdict


class RecordView(View):
    levels: list[LevelRecord]
    suggestion: Suggestion | None


class AnswerView(View):
    status: Status
    text: str
    reply: MoveView | None
    board: BoardView
    explanation: ExplanationView | None
