"""Matches, their seats and their games."""

import time
from sqlite3 import Connection

from pydantic import TypeAdapter

from crownhead.play.commands import StaleError
from crownhead.play.settings import Mode, Settings
from crownhead.play.state import Ending, Game, Match, Seat, Talk
from crownhead.rules.board import Board, played
from crownhead.rules.values import Color
from crownhead.store import library

SETTINGS, _TALK = TypeAdapter(Settings), TypeAdapter(Talk)
_OWNERS_MATCHES = "SELECT id FROM matches WHERE owner = :owner UNION SELECT match FROM seats WHERE owner = :owner"


def save(db: Connection, match: Match, before: Match | None) -> None:
    """Store one step of a match, with whatever that adds to its players' libraries or takes from them."""
    state = (match.revision, *match.earlier_points, _TALK.dump_json(match.talk).decode(), match.closed, time.time())
    if before is None:
        identity = (match.id, match.owner, SETTINGS.dump_json(match.settings).decode(), match.seed)
        db.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", identity + state)
    elif not db.execute(
        """UPDATE matches SET revision = ?, first_points = ?, second_points = ?, talk = ?, closed = ?, touched = ?
           WHERE id = ? AND revision = ?""",
        (*state, match.id, before.revision),
    ).rowcount:
        raise StaleError("This game has been changed by another copy of Crownhead.")
    if before is None or match.seats != before.seats:
        rows = [(match.id, at, seat.name, seat.owner, seat.bot) for at, seat in enumerate(match.seats)]
        db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", rows)
    _save_game(db, match.id, match.game)
    if match.settings.mode is Mode.WATCH:
        db.execute("DELETE FROM games WHERE match = ? AND number < ?", (match.id, match.game.number))
    elif before and before.game.number == match.game.number and _is_shelved(match) != _is_shelved(before):
        _shelve(db, match)


def begin(db: Connection, match: Match, most_open: int) -> bool:
    """Store a new match, unless its owner has too many open."""
    query = "SELECT count(*) FROM matches WHERE owner = ? AND NOT closed"
    has_room: bool = db.execute(query, (match.owner,)).fetchone()[0] < most_open
    if has_room:
        save(db, match, None)
    return has_room


def _save_game(db: Connection, match_id: str, game: Game) -> None:
    ending = (game.ending.winner, game.ending.reason) if game.ending else (None, None)
    record = (game.board.start().fen(), " ".join(map(str, game.board.moves)))
    row = (match_id, game.number, *record, *ending, *(game.clocks or (None, None)))
    db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def _is_shelved(match: Match) -> bool:
    return bool(match.own_plies and (match.game.ending or match.closed))


def _shelve(db: Connection, match: Match) -> None:
    """A game enters the library when it ends or is left, and comes out again if its last move is taken back."""
    origin = f"{match.id}/{match.game.number}"
    library.remove_played(db, origin)
    if _is_shelved(match):
        record = match.record()
        record.tags |= {"Date": time.strftime("%Y.%m.%d"), "Time": time.strftime("%H:%M:%S")}
        for owner in {seat.owner for seat in match.seats if seat.owner}:
            library.add(db, [library.prepared(record, owner, origin=origin)])


def load(db: Connection, match_id: str, now: float = 0) -> Match | None:
    row = db.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
    if row is None:
        return None
    settings = SETTINGS.validate_json(row["settings"])
    seats = db.execute("SELECT name, owner, bot FROM seats WHERE match = ? ORDER BY seat", (match_id,))
    first, second = (Seat(name, owner, bool(bot)) for name, owner, bot in seats)
    game = db.execute("SELECT * FROM games WHERE match = ? ORDER BY number DESC LIMIT 1", (match_id,)).fetchone()
    board = played(Board(game["start"], rules=settings.rules), *game["moves"].split())
    ending = game["reason"] and Ending(game["winner"] and Color(game["winner"]), game["reason"])
    clocks = None if game["first_clock"] is None else (game["first_clock"], game["second_clock"])
    return Match(
        id=match_id,
        owner=row["owner"],
        settings=settings,
        seed=row["seed"],
        seats=(first, second),
        game=Game(game["number"], board, ending, clocks),
        revision=row["revision"],
        earlier_points=(row["first_points"], row["second_points"]),
        talk=_TALK.validate_json(row["talk"]),
        closed=bool(row["closed"]),
        turn_began=now,
    )


def open_matches(db: Connection, owner: str) -> list[Match]:
    """A device's matches that have not been left, the latest first."""
    query = f"SELECT id FROM matches WHERE id IN ({_OWNERS_MATCHES}) AND NOT closed ORDER BY touched DESC"
    return [match for (match_id,) in db.execute(query, {"owner": owner}).fetchall() if (match := load(db, match_id))]


def latest_id(db: Connection, owner: str) -> str | None:
    """The match that a device was last at, unless it has been left."""
    query = f"SELECT id, closed FROM matches WHERE id IN ({_OWNERS_MATCHES}) ORDER BY touched DESC LIMIT 1"
    row = db.execute(query, {"owner": owner}).fetchone()
    return str(row["id"]) if row and not row["closed"] else None
