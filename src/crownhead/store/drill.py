"""The opening positions that each player has missed, and when each is to be asked again."""

from sqlite3 import Connection
from typing import NamedTuple

_WHOSE = "owner = ? AND player IS ?"


class Card(NamedTuple):
    collection: int | None  # None for the book
    fen: str
    moves: str  # one way to get there, with spaces between
    memory: str  # the scheduler's state, as JSON
    due: float


def card(db: Connection, owner: str, player_id: str | None, collection: int | None, fen: str) -> Card | None:
    query = f"SELECT {', '.join(Card._fields)} FROM drill_cards WHERE {_WHOSE} AND collection IS ? AND fen = ?"
    row = db.execute(query, (owner, player_id, collection, fen)).fetchone()
    return Card(*row) if row else None


def keep(db: Connection, owner: str, player_id: str | None, kept: Card) -> None:
    db.execute("INSERT OR REPLACE INTO drill_cards VALUES (?, ?, ?, ?, ?, ?, ?)", (owner, player_id, *kept))


def forget(db: Connection, owner: str, player_id: str | None, lost: Card) -> None:
    query = f"DELETE FROM drill_cards WHERE {_WHOSE} AND collection IS ? AND fen = ?"
    db.execute(query, (owner, player_id, lost.collection, lost.fen))


def soonest(db: Connection, owner: str, player_id: str | None) -> Card | None:
    query = f"SELECT {', '.join(Card._fields)} FROM drill_cards WHERE {_WHOSE} ORDER BY due LIMIT 1"
    row = db.execute(query, (owner, player_id)).fetchone()
    return Card(*row) if row else None


def counts(db: Connection, owner: str, player_id: str | None, now: float) -> tuple[int, int]:
    """How many cards there are, and how many of them are due."""
    query = f"SELECT count(*), ifnull(sum(due <= ?), 0) FROM drill_cards WHERE {_WHOSE}"
    cards, due = db.execute(query, (now, owner, player_id)).fetchone()
    return cards, due


def hand_over(db: Connection, giver: str, old_id: str | None, taker: str, new_id: str | None) -> None:
    """Where both have a card for one position, the taker's stays."""
    db.execute(f"UPDATE OR IGNORE drill_cards SET owner = ?, player = ? WHERE {_WHOSE}", (taker, new_id, giver, old_id))
    db.execute(f"DELETE FROM drill_cards WHERE {_WHOSE}", (giver, old_id))
