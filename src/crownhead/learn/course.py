"""The course: stages of short exercises, from the first move to the named endings."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from crownhead.learn.diagrams import diagrams
from crownhead.learn.exercise import Exercise, Goal
from crownhead.rules.board import Board, played
from crownhead.rules.values import STANDARD, Move, Position, Rules

COURSE_FILE = Path(__file__).parent.parent / "data" / "course.toml"
MOST_STARS = 3


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    part: str  # the heading that it comes under on the map
    icon: str
    lessons: tuple[Exercise, ...]


def _lesson(entry: dict[str, Any], stage: dict[str, Any], rules: Rules) -> Exercise:
    if "fen" not in entry:
        return diagrams(rules)[entry["id"]]
    fields = stage | entry  # a lesson has its stage's title, text and goal, unless it gives its own
    return Exercise(
        id=entry["id"],
        title=fields["title"],
        text=fields["text"],
        fen=entry["fen"],
        goal=Goal(fields["goal"]),
        rules=rules,
        line=tuple(entry.get("line", "").split()),
        also_wins=tuple(tuple(moves.split()) for moves in entry.get("also_wins", ())),
    )


@cache
def stages(rules: Rules) -> tuple[Stage, ...]:
    """The first steps follow the house rules. Tactics and endings belong to the standard game."""
    found = []
    for stage in tomllib.loads(COURSE_FILE.read_text(encoding="utf-8"))["stage"]:
        in_force = rules if stage.get("any_rules") else STANDARD
        lessons = tuple(_lesson(entry, stage, in_force) for entry in stage["lessons"])
        found.append(Stage(stage["id"], stage["title"], stage["part"], stage["icon"], lessons))
    return tuple(found)


def lessons(rules: Rules) -> dict[str, Exercise]:
    """Every lesson, by its id, in order."""
    return {lesson.id: lesson for stage in stages(rules) for lesson in stage.lessons}


@cache
def _winning_moves() -> dict[Position, set[str]]:
    known = {}
    for lesson in lessons(STANDARD).values():
        for turn, others in enumerate(lesson.also_wins):
            board = played(lesson.board(), *lesson.line[: 2 * turn])
            known[board.position] = {lesson.line[2 * turn], *others}
    return known


def known_wins(board: Board) -> list[Move] | None:
    """The moves that keep a win, if this is a position from a step of a named ending. That needs no tables."""
    wins = _winning_moves().get(board.position) if board.rules == STANDARD else None
    return [move for move in board.legal_moves if str(move) in wins] if wins else None
