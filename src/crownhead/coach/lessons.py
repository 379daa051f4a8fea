"""The guide's diagrams and the path of lessons, each a position with something to do."""

from dataclasses import dataclass, replace
from enum import StrEnum

from crownhead.rules.board import Board
from crownhead.rules.values import STANDARD, Rules


class Goal(StrEnum):
    MOVE = "move"  # any legal move
    TAKE = "take"  # as many pieces as one move can
    CROWN = "crown"
    LINE = "line"  # exactly the moves given
    SOUND = "sound"  # any move that the coach would not mark
    WIN = "win"
    DRAW = "draw"  # or better


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    text: str
    fen: str
    goal: Goal
    rules: Rules = STANDARD
    line: tuple[str, ...] = ()

    def board(self) -> Board:
        return Board(self.fen, rules=self.rules)


def diagrams(rules: Rules) -> dict[str, Exercise]:
    """The guide's five pictures, and one for a forced take. Each is true of the rules given."""
    back = ("B:W14:B18", "Jump over the white piece. Men may jump backwards in this game.")
    jump = back if rules.men_jump_back else ("B:W18,30:B14", "Jump over the white piece to take it.")
    long = ("B:W15,30:BK4", "This long king can take from far away. Take the white piece.")
    king = long if rules.long_kings else ("B:W15,30:BK19", "A king can go backwards too. Take the white piece.")
    forced = (
        "When you can take, you must. Find the piece that has to jump."
        if rules.forced_take
        else "In this game you may choose not to take. Here it is a good idea: find the take."
    )
    exercises = [
        Exercise("opening", "The first move", "Red moves first. Move any front piece.", Board().fen(), Goal.MOVE),
        Exercise("step", "A step", "Tap the red piece, then tap a dot to step there.", "B:W30:B10", Goal.MOVE),
        Exercise("jump", "A jump", jump[1], jump[0], Goal.TAKE),
        Exercise("double", "A double jump", "Make this double jump: take both pieces.", "B:W14,22,29:B10", Goal.TAKE),
        Exercise("king", "A king", king[1], king[0], Goal.TAKE),
        Exercise("forced", "Spot the take", forced, "B:W16,25,30:B1,6,9,12", Goal.TAKE),
    ]
    return {exercise.id: replace(exercise, rules=rules) for exercise in exercises}


def _shot(id_: str, title: str, text: str, fen: str, line: str) -> Exercise:
    return Exercise(id_, title, text, fen, Goal.LINE, line=tuple(line.split()))


_STANDARD_GAME = (
    _shot(
        "two-for-one",
        "Give one, take two",
        "Put a piece where White must take it. Then look for a double jump.",
        "B:W22,23,28,29:B6,10,14,15",
        "15-18 22x15 10x19x26",
    ),
    Exercise(
        "two-kings",
        "Two kings against one",
        "Bring both kings close. If White hides in a double corner, step in and push it out.",
        "B:WK28:BK18,K19",
        Goal.WIN,
    ),
    Exercise(
        "three-kings",
        "Three kings against two",
        "Look for a trade of one for one. Then you have two kings against one.",
        "B:WK28,K32:BK14,K15,K18",
        Goal.WIN,
    ),
    Exercise(
        "first-position",
        "First Position",
        "Keep the red king in its double corner, until the red man has to walk into trouble. Take your time.",
        "W:WK23,K27:B12,K28",
        Goal.WIN,
    ),
    Exercise(
        "second-position",
        "Second Position",
        "Use your king to help your men get crowned. Later, look for a trade that shuts White in.",
        "B:WK8,12,13:BK1,3,6",
        Goal.WIN,
    ),
    Exercise(
        "third-position",
        "Third Position",
        "Your man is stuck at the side. Use your two kings to clear a path, and crown it.",
        "B:WK14,K22:B5,K13,K21",
        Goal.WIN,
    ),
)


def lessons(rules: Rules) -> list[Exercise]:
    """The first steps follow the house rules. Shots and named endings belong to the standard game."""
    shown = diagrams(rules)
    crown = Exercise("crown", "Get a king", "Step onto the far row to be crowned.", "B:W21:B9,27", Goal.CROWN, rules)
    return [shown["step"], shown["jump"], shown["double"], crown, shown["king"], shown["forced"], *_STANDARD_GAME]
