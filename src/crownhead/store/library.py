"""Each device's library of games, with an index of every position in their main lines."""

import hashlib
import struct
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from crownhead import pdn
from crownhead.rules.board import Board
from crownhead.rules.fen import OPENING
from crownhead.rules.moves import after
from crownhead.rules.values import Color, Position, Rules, rules_name

PAGE = 50
ID_DIGITS = 18  # a longer number does not fit in SQLite's integers
INDEXED_PLIES = 2_000
"""Positions further into a game are not indexed, so that no one game can hold up the writer."""
_RESULT_LENGTH = 20
_POSITION = struct.Struct("<QQQ?")
_LISTED = "id, red, white, event, date, library.result AS result, plies, faulty"


@dataclass(frozen=True)
class Entry:
    """A game that is parsed and indexed already, so that the writer only has to write it."""

    row: tuple[object, ...]
    text: str
    result: str
    moves_by_key: dict[int, str | None]


@dataclass(frozen=True, kw_only=True)
class Search:
    player: str = ""
    event: str = ""
    result: str = ""
    board: Board | None = None
    before: int | None = None  # an id, to page on from


def _salt(owner: str, rules: Rules) -> bytes:
    return f"{owner}/{rules_name(rules)}".encode()


def _key(salt: bytes, position: Position) -> int:
    """Keys are stored, so this must never change. The owner is part of the key, to keep libraries apart."""
    packed = _POSITION.pack(position.red, position.white, position.kings, position.turn is Color.RED)
    return int.from_bytes(hashlib.blake2b(salt + packed, digest_size=8).digest(), "little", signed=True)


def moves_by_key(game: pdn.Game, owner: str) -> dict[int, str | None]:
    """What was played the first time that each position stood."""
    start = game.start()
    if game.errors and not game.steps:
        return {}
    salt, position = _salt(owner, start.rules), start.position
    found: dict[int, str | None] = {}
    for move in game.moves[:INDEXED_PLIES]:
        found.setdefault(_key(salt, position), str(move))
        position = after(position, move)
    if len(game.steps) <= INDEXED_PLIES:
        found.setdefault(_key(salt, position), None)
    return found


def _folded(text: str) -> str:
    """Text without case or accents, for searching."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def prepared(game: pdn.Game, owner: str, *, source: str = "", origin: str | None = None) -> Entry:
    text = str(game)
    red, white, event, date = (game.tags.get(tag, "")[:200] for tag in ("Black", "White", "Event", "Date"))
    result = game.tags.get("Result") or "*"
    if len(result) > _RESULT_LENGTH:  # it is copied into the row of every position
        result = "*"
    fingerprint = hashlib.blake2b(" ".join(_tags_sorted(text).split()).encode(), digest_size=16).digest()
    facts = (len(game.steps), game.start().position != OPENING, bool(game.errors))
    row = (owner, fingerprint, source, origin, red, white, event, date, result, *facts)
    return Entry((*row, _folded(f"{red}\n{white}"), _folded(event)), text, result, moves_by_key(game, owner))


def _tags_sorted(text: str) -> str:
    """A game's text with the order of its tags made not to matter."""
    lines = text.splitlines()
    tags = [line for line in lines if line.startswith("[")]
    return "\n".join(sorted(tags) + [line for line in lines if not line.startswith("[")])


def add(db: Connection, entries: Sequence[Entry]) -> int:
    """Store the games that their owner does not have yet, and return how many those were."""
    added = 0
    for entry in entries:
        cursor = db.execute(f"INSERT OR IGNORE INTO library VALUES (NULL{', ?' * len(entry.row)})", entry.row)
        if cursor.rowcount and cursor.lastrowid:
            added += 1
            db.execute("INSERT INTO library_texts VALUES (?, ?)", (cursor.lastrowid, entry.text))
            _index(db, cursor.lastrowid, entry.moves_by_key, entry.result)
    return added


def _index(db: Connection, game_id: int, moves: dict[int, str | None], result: str) -> None:
    rows = [(key, game_id, move, result) for key, move in moves.items()]
    db.executemany("INSERT INTO positions VALUES (?, ?, ?, ?)", rows)


def hand_over(db: Connection, game_id: int, giver: str, taker: str, moves: dict[int, str | None]) -> int | None:
    """Move a game to another owner's library, indexed under the new owner's keys.

    Returns its id there, which is another game's if the taker had the same one.
    """
    row = db.execute("SELECT fingerprint, result FROM library WHERE id = ? AND owner = ?", (game_id, giver)).fetchone()
    if row is None:
        return None
    twin = db.execute("SELECT id FROM library WHERE owner = ? AND fingerprint = ?", (taker, row[0])).fetchone()
    if twin:
        remove(db, giver, [game_id])
        return int(twin[0])
    db.execute("UPDATE library SET owner = ? WHERE id = ?", (taker, game_id))
    db.execute("DELETE FROM positions WHERE game = ?", (game_id,))
    _index(db, game_id, moves, row["result"])
    return game_id


def id_of(db: Connection, entry: Entry) -> int | None:
    row = db.execute("SELECT id FROM library WHERE owner = ? AND fingerprint = ?", entry.row[:2]).fetchone()
    return int(row[0]) if row else None


def text_of(db: Connection, owner: str, game_id: int) -> str | None:
    query = "SELECT pdn FROM library JOIN library_texts USING (id) WHERE id = ? AND owner = ?"
    row = db.execute(query, (game_id, owner)).fetchone()
    return str(row[0]) if row else None


def remove(db: Connection, owner: str, game_ids: Sequence[int]) -> int:
    removed = 0
    for game_id in game_ids:
        if db.execute("DELETE FROM library WHERE id = ? AND owner = ?", (game_id, owner)).rowcount:
            db.execute("DELETE FROM positions WHERE game = ?", (game_id,))
            removed += 1
    return removed


def remove_played(db: Connection, origin: str) -> None:
    for game_id, owner in db.execute("SELECT id, owner FROM library WHERE origin = ?", (origin,)).fetchall():
        remove(db, owner, [game_id])


def _matching(owner: str, search: Search) -> tuple[str, list[object]]:
    """The FROM and WHERE of a search, with their values."""
    tests: dict[str, object] = {"owner = ?": owner}
    tables = "library"
    if search.board:
        tables = "positions CROSS JOIN library ON id = game"
        tests["key = ?"] = _key(_salt(owner, search.board.rules), search.board.position)
    wanted = {
        "instr(players_folded, ?)": _folded(search.player.strip()),
        "instr(event_folded, ?)": _folded(search.event.strip()),
        "library.result = ?": search.result,
        "id < ?": search.before,
    }
    tests |= {test: value for test, value in wanted.items() if value}
    return f"FROM {tables} WHERE {' AND '.join(tests)}", list(tests.values())


def count(db: Connection, owner: str, search: Search) -> int:
    clause, values = _matching(owner, search)
    return int(db.execute(f"SELECT count(*) {clause}", values).fetchone()[0])


def find(db: Connection, owner: str, search: Search) -> list[dict[str, Any]]:
    """The newest games that match."""
    clause, values = _matching(owner, search)
    order = "game" if search.board else "id"
    return [dict(row) for row in db.execute(f"SELECT {_LISTED} {clause} ORDER BY {order} DESC LIMIT {PAGE}", values)]


def lengths(db: Connection, owner: str, search: Search) -> list[tuple[int, int]]:
    """The id and plies of every game that matches, oldest first."""
    clause, values = _matching(owner, search)
    return [(game_id, plies) for game_id, plies in db.execute(f"SELECT id, plies {clause} ORDER BY id", values)]


def texts(db: Connection, owner: str, game_ids: Iterable[int]) -> list[str]:
    return [text for game_id in game_ids if (text := text_of(db, owner, game_id))]


def moves_played(db: Connection, owner: str, board: Board) -> list[dict[str, Any]]:
    """The moves that the library's games made from a position, and how those games ended."""
    rows = db.execute(
        """SELECT move, count(*) AS games, sum(result = '1-0') AS red, sum(result = '1/2-1/2') AS drawn,
                  sum(result = '0-1') AS white
           FROM positions WHERE key = ? AND move IS NOT NULL GROUP BY move ORDER BY games DESC, move""",
        (_key(_salt(owner, board.rules), board.position),),
    )
    return [dict(row) for row in rows]


def problem_sets(db: Connection, owner: str) -> list[dict[str, Any]]:
    """The imported files that hold set-up positions."""
    query = """SELECT source, count(*) AS problems FROM library
               WHERE owner = ? AND set_up AND source != '' GROUP BY source ORDER BY source"""
    return [dict(row) for row in db.execute(query, (owner,))]


def problems(db: Connection, owner: str, source: str) -> list[tuple[int, str]]:
    query = "SELECT id, event FROM library WHERE owner = ? AND source = ? AND set_up ORDER BY id"
    return [(row["id"], row["event"]) for row in db.execute(query, (owner, source))]
