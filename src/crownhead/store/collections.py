"""Named sets of a library's games. A game can be in any number of them."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from crownhead.store.schema import name_key


def all_of(db: Connection, owner: str) -> list[dict[str, Any]]:
    query = """SELECT id, name, (SELECT count(*) FROM collection_games JOIN library ON library.id = game
                                 WHERE collection = collections.id AND shelf = 'games') AS games
               FROM collections WHERE owner = ? ORDER BY name_key"""
    return [dict(row) for row in db.execute(query, (owner,))]


def names(db: Connection, owner: str) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM collections WHERE owner = ?", (owner,)).fetchall())


def holding(db: Connection, game_id: int) -> list[str]:
    query = "SELECT name FROM collection_games JOIN collections ON id = collection WHERE game = ? ORDER BY name_key"
    return [name for (name,) in db.execute(query, (game_id,))]


def with_name(db: Connection, owner: str, name: str) -> int | None:
    row = db.execute("SELECT id FROM collections WHERE owner = ? AND name_key = ?", (owner, name_key(name))).fetchone()
    return int(row[0]) if row else None


def made(db: Connection, owner: str, name: str) -> int:
    """The collection of a name, which is created if it is new."""
    db.execute("INSERT OR IGNORE INTO collections VALUES (NULL, ?, ?, ?)", (owner, name, name_key(name)))
    return with_name(db, owner, name) or 0


def rename(db: Connection, owner: str, collection: int, name: str) -> None:
    query = "UPDATE collections SET name = ?, name_key = ? WHERE id = ? AND owner = ?"
    db.execute(query, (name, name_key(name), collection, owner))


def remove(db: Connection, owner: str, collection: int) -> None:
    """Its games stay in the library."""
    db.execute("DELETE FROM collections WHERE id = ? AND owner = ?", (collection, owner))


def add_games(db: Connection, owner: str, game_ids: Sequence[int], collection: int) -> int:
    return db.execute(
        """INSERT OR IGNORE INTO collection_games SELECT collections.id, library.id
           FROM json_each(:games) CROSS JOIN library ON library.id = value JOIN collections USING (owner)
           WHERE owner = :owner AND collections.id = :collection""",
        {"games": json.dumps(game_ids), "owner": owner, "collection": collection},
    ).rowcount


def remove_games(db: Connection, owner: str, game_ids: Sequence[int], collection: int) -> int:
    return db.execute(
        """DELETE FROM collection_games WHERE game IN (SELECT value FROM json_each(?))
           AND collection = (SELECT id FROM collections WHERE id = ? AND owner = ?)""",
        (json.dumps(game_ids), collection, owner),
    ).rowcount


def file_under(db: Connection, owner: str, game_id: int, wanted: Sequence[str]) -> None:
    """Put a game in just the collections of these names."""
    db.execute("DELETE FROM collection_games WHERE game = ?", (game_id,))
    for name in wanted:
        add_games(db, owner, [game_id], made(db, owner, name))


def hand_over(db: Connection, giver: str, taker: str) -> None:
    """Collections of one name become one collection."""
    for collection, name in names(db, giver).items():
        if twin := with_name(db, taker, name):
            for table in ("collection_games", "drill_cards"):
                db.execute(f"UPDATE OR IGNORE {table} SET collection = ? WHERE collection = ?", (twin, collection))
            remove(db, giver, collection)
    db.execute("UPDATE collections SET owner = ? WHERE owner = ?", (taker, giver))
