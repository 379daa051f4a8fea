"""The guide's diagrams, which follow the house rules."""

from dataclasses import replace

from crownhead.learn.exercise import Exercise, Goal
from crownhead.rules.board import Board
from crownhead.rules.values import Rules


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
