"""Imported games, and the report that each import leaves."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from crownhead.store import collections, library
from crownhead.store.entries import Entry

_REPORTS_KEPT = 30


def begin(db: Connection, owner: str, name: str, now: float) -> int:
    import_id = db.execute("INSERT INTO imports (owner, name, began) VALUES (?, ?, ?)", (owner, name, now)).lastrowid
    assert import_id
    kept = f"SELECT id FROM imports WHERE owner = :owner ORDER BY id DESC LIMIT {_REPORTS_KEPT}"
    db.execute(f"DELETE FROM imports WHERE owner = :owner AND id NOT IN ({kept})", {"owner": owner})
    return import_id


def add(db: Connection, import_id: int, entries: Sequence[Entry], collection: int | None, reading: str) -> None:
    """Store some games and count them in one transaction, so that a report is true even after a crash.

    `reading` is JSON that says how the reading of the file stands.
    """
    stored = [library.add_one(db, entry) for entry in entries]
    added = sum(is_new for _, is_new in stored)
    if collection and entries:
        collections.add_games(db, entries[0].owner, [game_id for game_id, _ in stored], collection)
    db.execute(
        "UPDATE imports SET added = added + ?, known = known + ?, first = ifnull(first, ?), reading = ? WHERE id = ?",
        (added, len(stored) - added, stored[0][0] if stored else None, reading, import_id),
    )


def reports(db: Connection, owner: str) -> list[dict[str, Any]]:
    """Newest first."""
    return [dict(row) for row in db.execute("SELECT * FROM imports WHERE owner = ? ORDER BY id DESC", (owner,))]


def report(db: Connection, import_id: int) -> dict[str, Any] | None:
    row = db.execute("SELECT * FROM imports WHERE id = ?", (import_id,)).fetchone()
    return dict(row) if row else None


def dismiss(db: Connection, owner: str, import_id: int) -> None:
    db.execute("DELETE FROM imports WHERE id = ? AND owner = ?", (import_id, owner))
