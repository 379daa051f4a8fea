"""The people who share a device: their lessons, their puzzles and their record against the bot."""

from sqlite3 import Connection
from typing import NamedTuple

from crownhead.errors import CrownheadError
from crownhead.levels import Level
from crownhead.play.settings import Mode
from crownhead.rules.values import Color, Verdict
from crownhead.store.matches import SETTINGS

MAX_LEARNERS = 30


class Attempt(NamedTuple):
    item: str
    difficulty: int
    solved: bool


def names(db: Connection, owner: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM learners WHERE owner = ? ORDER BY name", (owner,))]


def add_name(db: Connection, owner: str, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO learners VALUES (?, ?)", (owner, name))
    if len(names(db, owner)) > MAX_LEARNERS:
        raise CrownheadError(f"One device can hold {MAX_LEARNERS} names.")


def note_attempt(db: Connection, owner: str, name: str, kind: str, attempt: Attempt, *, first_counts: bool) -> None:
    """Keep one result for each item: the first, or else the best."""
    clash = "NOTHING" if first_counts else "UPDATE SET solved = max(solved, excluded.solved)"
    db.execute(
        f"INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT DO {clash}", (owner, name, kind, *attempt)
    )


def attempts(db: Connection, owner: str, name: str, kind: str) -> list[Attempt]:
    query = "SELECT item, difficulty, solved FROM attempts WHERE owner = ? AND name = ? AND kind = ? ORDER BY id"
    return [Attempt(item, level, bool(solved)) for item, level, solved in db.execute(query, (owner, name, kind))]


def results(db: Connection, owner: str, name: str) -> list[tuple[Level, Verdict]]:
    """Every finished game against the bot from an even start, oldest first."""
    rows = db.execute(
        """SELECT settings, number, winner FROM seats JOIN matches ON id = seats.match JOIN games ON id = games.match
           WHERE seats.owner = ? AND name = ? AND seat = 0 AND reason IS NOT NULL ORDER BY touched, number""",
        (owner, name),
    )
    found = []
    for text, number, winner in rows:
        settings = SETTINGS.validate_json(text)
        if settings.mode is Mode.PLAY and not (settings.fen and number == 1) and not any(settings.men_fewer):
            won = winner and Color(winner) is settings.color_of(0, number)
            found.append((settings.level, Verdict.WIN if won else Verdict.LOSS if winner else Verdict.DRAW))
    return found
