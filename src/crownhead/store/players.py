"""The people who share a device."""

import secrets
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from crownhead.store.schema import name_key


class Picture(StrEnum):
    FOX = "fox"
    OWL = "owl"
    CAT = "cat"
    FROG = "frog"
    BEAR = "bear"
    RABBIT = "rabbit"
    PANDA = "panda"
    PIG = "pig"


class Player(NamedTuple):
    id: str
    name: str
    picture: Picture


def all_of(db: Connection, owner: str) -> list[Player]:
    query = "SELECT id, name, picture FROM players WHERE owner = ? AND name_key IS NOT NULL ORDER BY name_key"
    return [Player(id_, name, Picture(picture)) for id_, name, picture in db.execute(query, (owner,))]


def with_id(db: Connection, owner: str, player_id: str) -> Player | None:
    return next((player for player in all_of(db, owner) if player.id == player_id), None)


def with_name(db: Connection, owner: str, name: str) -> Player | None:
    return next((player for player in all_of(db, owner) if name_key(player.name) == name_key(name)), None)


def add(db: Connection, owner: str, name: str, picture: Picture) -> Player:
    """A new player, who takes over any games that this device has played under that name."""
    player = Player(secrets.token_hex(8), name, picture)
    db.execute("INSERT INTO players VALUES (?, ?, ?, ?, ?)", (player.id, owner, name, name_key(name), picture))
    db.execute(
        "UPDATE seats SET player = ? WHERE owner = ? AND player IS NULL AND name_key(name) = ?",
        (player.id, owner, name_key(name)),
    )
    return player


def update(db: Connection, player: Player) -> None:
    query = "UPDATE players SET name = ?, name_key = ?, picture = ? WHERE id = ?"
    db.execute(query, (player.name, name_key(player.name), player.picture, player.id))


def remove(db: Connection, player_id: str) -> None:
    """The row stays, without its key, so that the player's games keep their name and join nobody else's record."""
    db.execute("DELETE FROM progress WHERE player = ?", (player_id,))
    db.execute("DELETE FROM drill_cards WHERE player = ?", (player_id,))
    db.execute("UPDATE players SET name_key = NULL WHERE id = ?", (player_id,))
