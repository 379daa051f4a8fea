"""Each player's lessons, puzzles and record against the bot. With no player, they are the device's own."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from crownhead.levels import Level
from crownhead.play.settings import Mode
from crownhead.rules.values import Color, Verdict
from crownhead.store.matches import SETTINGS
from crownhead.store.schema import name_key


class Kind(StrEnum):
    LESSON = "lesson"
    PUZZLE = "puzzle"
    PROBLEM = "problem"


class Attempt(NamedTuple):
    item: str
    difficulty: int
    solved: bool


def note_attempt(db: Connection, owner: str, player_id: str | None, kind: Kind, attempt: Attempt) -> None:
    """Keep one result for each item: the first for a puzzle, and otherwise the best."""
    db.execute(
        """INSERT INTO progress VALUES (NULL, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (owner, ifnull(player, ''), kind, item)
           DO UPDATE SET solved = max(solved, excluded.solved) WHERE kind != 'puzzle'""",
        (owner, player_id, kind, *attempt),
    )


def attempts(db: Connection, owner: str, player_id: str | None, kind: Kind) -> list[Attempt]:
    query = "SELECT item, difficulty, solved FROM progress WHERE owner = ? AND player IS ? AND kind = ? ORDER BY id"
    return [Attempt(item, level, bool(solved)) for item, level, solved in db.execute(query, (owner, player_id, kind))]


def results(db: Connection, owner: str, player_id: str | None, name: str = "") -> list[tuple[Level, Verdict]]:
    """Every finished game against the bot from an even start, oldest first.

    With no player, these are the games that were played under `name` without one.
    """
    rows = db.execute(
        """SELECT settings, number, winner FROM seats JOIN matches ON id = seats.match JOIN games ON id = games.match
           WHERE seats.owner = ? AND player IS ? AND (player IS NOT NULL OR name_key(name) = ?)
                 AND seat = 0 AND reason IS NOT NULL
           ORDER BY touched, number""",
        (owner, player_id, name_key(name)),
    )
    found = []
    for text, number, winner in rows:
        settings = SETTINGS.validate_json(text)
        is_even_start = not (settings.fen and number == 1) and not any(settings.men_fewer)
        if settings.mode is Mode.PLAY and is_even_start:
            won = winner and Color(winner) is settings.color_of(0, number)
            found.append((settings.level, Verdict.WIN if won else Verdict.LOSS if winner else Verdict.DRAW))
    return found
