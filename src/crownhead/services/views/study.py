"""Views of a game's tree, the engine's lines, and a review."""

from crownhead import pdn
from crownhead.rules.moves import after
from crownhead.rules.values import Color, Position, Verdict
from crownhead.services.views.board import BoardView, ExplanationView, MoveView, View


class StepView(View):
    move: MoveView
    marks: tuple[str, ...]
    before: str
    comment: str
    variations: list[list["StepView"]]


def steps_view(position: Position, steps: list[pdn.Step]) -> list[StepView]:
    line = []
    for step in steps:
        move = MoveView.of(position, step.move)
        variations = [steps_view(position, variation) for variation in step.variations]
        line.append(
            StepView(move=move, marks=step.marks, before=step.before, comment=step.comment, variations=variations)
        )
        position = after(position, step.move)
    return line


class GameView(View):
    tags: dict[str, str]
    comment: str
    start: BoardView
    steps: list[StepView]
    errors: list[str]
    more: bool  # whether the text went on to another game


class TableVerdict(View):
    move: str
    result: Verdict
    distance: int


class TableVerdicts(View):
    tables: list[TableVerdict]


class EngineLine(View):
    score: int  # for Red
    proven: Verdict | None  # for the side to move
    line: list[MoveView]


class EngineLines(View):
    depth: int
    lines: list[EngineLine]


class ReviewedMove(View):
    turn: Color
    score: float  # for Red after the move, from -1 to 1
    mark: str
    loss: int
    explanation: ExplanationView | None
