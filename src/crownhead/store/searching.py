"""Finding games in a library, and counting the moves that they played."""

import json
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

from crownhead.rules.board import Board
from crownhead.rules.squares import mask, numbers
from crownhead.rules.values import RULE_SETS, Position, Rules
from crownhead.store.entries import folded, position_key
from crownhead.store.library import Shelf

PAGE = 50
_MOST_WORDS = 8
_VERSUS = {"v", "v.", "vs", "vs.", "-", "\N{EN DASH}"}
_LISTED = "id, red, white, event, date, year, result, plies, faulty"


class Sort(StrEnum):
    ADDED = "added"
    RED = "red"
    WHITE = "white"
    EVENT = "event"
    DATE = "date"
    RESULT = "result"
    PLIES = "plies"


_SORT_KEYS = {
    Sort.ADDED: (),
    Sort.RED: ("players_folded",),
    Sort.WHITE: ("substr(players_folded, instr(players_folded, char(10)))",),
    Sort.EVENT: ("rtrim(event_folded, '0123456789')", "length(event_folded)", "event_folded"),  # game 2 before game 10
    Sort.DATE: ("year", "date"),
    Sort.RESULT: ("result",),
    Sort.PLIES: ("plies",),
}


@dataclass(frozen=True, kw_only=True)
class Search:
    """Each word of `player`, `event` and `comment` must occur, in any order."""

    shelf: Shelf = Shelf.GAMES
    player: str = ""
    event: str = ""
    comment: str = ""
    result: str = ""
    years: tuple[int, int] | None = None  # the first and the last
    position: Position | None = None
    reversed: bool = False  # whether the position also counts with its colours reversed
    rules: Rules | None = None  # of the games that reach the position; None is any
    collection: int | None = None
    source: str = ""
    origin: str = ""
    before: int | None = None  # only games with a lower id
    sort: Sort = Sort.ADDED
    descending: bool = True
    offset: int = 0


class Tally(NamedTuple):
    """Enough about the games that match to tell whether they are still the same ones."""

    games: int
    newest: int
    id_sum: int


def colours_reversed(position: Position) -> Position:
    """The same position for the other side: the board is turned round, and each piece changes colour."""
    white, red, kings = (mask(33 - square for square in numbers(squares)) for squares in position[:3])
    return Position(red, white, kings, position.turn.opponent)


def _position_keys(db: Connection, owner: str, search: Search, position: Position) -> list[int]:
    """Those keys of a position that are in the index."""
    positions = {position, colours_reversed(position)} if search.reversed else {position}
    keys = (
        position_key(owner, rules, each)
        for rules in ([search.rules] if search.rules else RULE_SETS)
        for each in positions
    )
    return [key for key in keys if db.execute("SELECT 1 FROM positions WHERE key = ?", (key,)).fetchone()]


def words_of(text: str) -> list[str]:
    return folded(text).replace(",", " ").split()[:_MOST_WORDS]


def _narrowing(db: Connection, owner: str, search: Search) -> list[str]:
    """Tables of ids that a game must be in. Joining them is quicker than `id IN (...)`."""
    tables = []
    if search.position:
        keys = _position_keys(db, owner, search, search.position)
        games = " UNION ".join(f"SELECT game AS id FROM positions WHERE key = {key:d}" for key in keys)
        games = games or "SELECT 0 AS id"
        # With an order that it may not drop, SQLite merges the lists as it reads them, and builds no table.
        tables.append(f"({games} ORDER BY id DESC LIMIT -1)" if len(keys) > 1 else f"({games})")
    if search.collection:
        tables.append(f"(SELECT game AS id FROM collection_games WHERE collection = {search.collection:d})")
    if words_of(search.comment):
        tables.append("library_comments")
    return tables


def _matching(db: Connection, owner: str, search: Search) -> tuple[str, list[object]]:
    """The FROM and WHERE of a search, with their values."""
    tests: list[tuple[str, object]] = [("owner = ?", owner), ("shelf = ?", search.shelf)]
    tests += [("instr(players_folded, ?)", word) for word in words_of(search.player) if word not in _VERSUS]
    tests += [("instr(event_folded, ?)", word) for word in words_of(search.event)]
    tests += [("instr(words, ?)", word) for word in words_of(search.comment)]
    if search.years:
        tests += [("year >= ?", search.years[0]), ("year <= ?", search.years[1])]
    optional = {"library.result = ?": search.result, "source = ?": search.source, "origin = ?": search.origin}
    tests += [(test, value) for test, value in (optional | {"id < ?": search.before}).items() if value]
    tables = [*_narrowing(db, owner, search), "library"]
    joined = tables[0] + "".join(f" CROSS JOIN {table} USING (id)" for table in tables[1:])
    return f"FROM {joined} WHERE {' AND '.join(test for test, _ in tests)}", [value for _, value in tests]


def tally(db: Connection, owner: str, search: Search) -> Tally:
    clause, values = _matching(db, owner, search)
    return Tally(*db.execute(f"SELECT count(*), ifnull(max(id), 0), ifnull(sum(id), 0) {clause}", values).fetchone())


def find(db: Connection, owner: str, search: Search) -> tuple[list[dict[str, Any]], Tally]:
    """One page of the games that match, and the tally of them all."""
    clause, values = _matching(db, owner, search)
    direction = "DESC" if search.descending else "ASC"
    order = ", ".join(f"{key} {direction}" for key in (*_SORT_KEYS[search.sort], "id"))
    page = f"SELECT id {clause} ORDER BY {order} LIMIT {PAGE} OFFSET {search.offset:d}"
    rows = db.execute(f"SELECT {_LISTED} FROM library WHERE id IN ({page}) ORDER BY {order}", values)
    return [dict(row) for row in rows], tally(db, owner, search)


def ids(db: Connection, owner: str, search: Search) -> list[int]:
    """Every game that matches, oldest first."""
    clause, values = _matching(db, owner, search)
    return sorted(json.loads(db.execute(f"SELECT json_group_array(id) {clause}", values).fetchone()[0]))


def lengths(db: Connection, owner: str, game_ids: list[int]) -> list[tuple[int, int]]:
    """The id and plies of each of some games that is there."""
    query = """SELECT json_group_array(json_array(library.id, plies))
               FROM json_each(?) CROSS JOIN library ON library.id = value WHERE owner = ?"""
    return list(map(tuple, json.loads(db.execute(query, (json.dumps(game_ids), owner)).fetchone()[0])))


def shelf_sizes(db: Connection, owner: str) -> dict[str, int]:
    query = "SELECT count(*) FROM library WHERE owner = ? AND shelf = ?"
    return {shelf.value: db.execute(query, (owner, shelf)).fetchone()[0] for shelf in Shelf}


def unindexed_count(db: Connection, owner: str) -> int:
    return int(db.execute("SELECT count(*) FROM library WHERE owner = ? AND game_key IS NULL", (owner,)).fetchone()[0])


def moves_played(db: Connection, owner: str, board: Board) -> list[dict[str, Any]]:
    """The moves that the library's main lines made from a position, and how those games ended. Copies count once."""
    rows = db.execute(
        """SELECT move, count(*) AS games, sum(result = '1-0') AS red, sum(result = '1/2-1/2') AS drawn,
                  sum(result = '0-1') AS white
           FROM positions WHERE key = ? AND move IS NOT NULL
           AND game NOT IN (SELECT id FROM library INDEXED BY library_not_counted WHERE owner = ? AND NOT counted)
           GROUP BY move ORDER BY games DESC, move""",
        (position_key(owner, board.rules, board.position), owner),
    )
    return [dict(row) for row in rows]


def repertoire(db: Connection, owner: str, collection: int, board: Board, most: int) -> tuple[list[str], list[str]]:
    """Of a collection's games that reach a position: the moves of those with no notes, and the texts of some others."""
    games = """FROM collection_games CROSS JOIN positions USING (game) CROSS JOIN library ON library.id = game
               CROSS JOIN library_texts ON library_texts.id = game
               WHERE collection = ? AND key = ? AND owner = ? AND shelf = 'games'"""
    has_notes = "pdn GLOB '*[({$]*' OR pdn GLOB '*[0-9][?]*'"
    values = (collection, position_key(owner, board.rules, board.position), owner)
    moves = db.execute(f"SELECT move {games} AND move IS NOT NULL AND NOT ({has_notes})", values)
    texts = db.execute(f"SELECT pdn {games} AND ({has_notes}) LIMIT {most:d}", values)
    return [move for (move,) in moves], [text for (text,) in texts]
