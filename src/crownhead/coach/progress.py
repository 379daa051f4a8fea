"""What to offer a learner next: a puzzle of the right size, and a level that fits."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crownhead import pdn
from crownhead.coach.lessons import Exercise, Goal
from crownhead.levels import Level
from crownhead.rules.values import Verdict

DIFFICULTIES = range(1, 6)
PUZZLES_FILE = Path(__file__).parent.parent / "data" / "puzzles.pdn"
THEMES = {
    "best-take": ("Pick the best take", "There is more than one way to take. Which one wins?"),
    "two-for-one": ("Two for one", "Give one piece away, and take two."),
    "shot": ("A shot", "Give something away to win more."),
    "trap": ("A trap", "Find the move that leaves a piece nowhere safe to go."),
    "shut-in": ("Shut them in", "Leave the other side with no move."),
    "win-a-piece": ("Win a piece", "Find the move that wins a piece."),
}
_RUN = 3


@dataclass(frozen=True)
class Puzzle:
    exercise: Exercise
    difficulty: int

    @classmethod
    def of(cls, game: pdn.Game) -> "Puzzle":
        start, line = game.start(), tuple(map(str, game.moves))
        name = hashlib.sha256(start.fen().encode()).hexdigest()[:10]  # stored, so it outlives the set's order
        exercise = Exercise(name, *THEMES[game.tags["Theme"]], start.fen(), Goal.LINE, start.rules, line)
        return cls(exercise, int(game.tags["Difficulty"]))


@cache
def puzzles() -> dict[str, Puzzle]:
    return {puzzle.exercise.id: puzzle for puzzle in map(Puzzle.of, pdn.read(PUZZLES_FILE))}


def difficulty_after(solved: Sequence[bool]) -> int:
    """Four more puzzles solved than missed is one step up."""
    standing, top = 0, 4 * len(DIFFICULTIES) - 1
    for success in solved:
        standing = max(0, min(top, standing + (1 if success else -1)))
    return DIFFICULTIES[standing // 4]


def next_puzzle(tried: dict[str, bool]) -> Puzzle:
    """An untried puzzle as near as can be to the solver's standing. `tried` is in the order they were met."""
    wanted = difficulty_after(list(tried.values()))
    shuffled = random.sample(list(puzzles().values()), len(puzzles()))
    return min(shuffled, key=lambda puzzle: (puzzle.exercise.id in tried, abs(puzzle.difficulty - wanted)))


def suggested_level(results: Sequence[tuple[Level, Verdict]]) -> tuple[Level, Verdict] | None:
    """The level to move to after three wins or three losses running at the latest one, and which it was."""
    if len(results) < _RUN or len(set(results[-_RUN:])) > 1:
        return None
    level, verdict = results[-1]
    place = list(Level).index(level) + {Verdict.WIN: 1, Verdict.LOSS: -1, Verdict.DRAW: len(Level)}[verdict]
    return (list(Level)[place], verdict) if 0 <= place < len(Level) else None
