"""What a database holds, in the words of the question that is asked before a restore."""

from sqlite3 import Connection
from typing import TypedDict


class Contents(TypedDict):
    matches: int
    games: int
    names: list[str]


def contents_of(db: Connection) -> Contents:
    return Contents(
        matches=db.execute("SELECT count(*) FROM matches WHERE NOT closed AND NOT finished").fetchone()[0],
        games=db.execute("SELECT count(*) FROM library WHERE shelf != 'bin'").fetchone()[0],
        names=[name for (name,) in db.execute("SELECT name FROM players ORDER BY name")],
    )
