"""Moving what one owner has to another, when a browser that has played as a guest is given the host's key."""

from sqlite3 import Connection

from crownhead.store import collections, drill, library, players, progress
from crownhead.store.entries import Entry
from crownhead.store.progress import Attempt, Kind

# A match between the two owners stays as it is, or one of them would hold both seats.
_MOVABLE_MATCHES = """
    SELECT id FROM matches WHERE owner = :giver UNION SELECT match FROM seats WHERE owner = :giver
    EXCEPT SELECT match FROM seats WHERE owner = :taker"""


def has_anything(db: Connection, giver: str, taker: str) -> bool:
    held = " OR ".join(
        f"EXISTS (SELECT 1 FROM {part} WHERE owner = :giver)"
        for part in ("players", "progress", "library", "collections", "drill_cards")
    )
    query = f"SELECT {held} OR EXISTS ({_MOVABLE_MATCHES})"
    return bool(db.execute(query, {"giver": giver, "taker": taker}).fetchone()[0])


def move_matches_and_players(db: Connection, giver: str, taker: str) -> None:
    """Players of one name become one player."""
    for (match_id,) in db.execute(_MOVABLE_MATCHES, {"giver": giver, "taker": taker}).fetchall():
        db.execute("UPDATE matches SET owner = ? WHERE id = ? AND owner = ?", (taker, match_id, giver))
        db.execute("UPDATE seats SET owner = ? WHERE match = ? AND owner = ?", (taker, match_id, giver))
    collections.hand_over(db, giver, taker)
    db.execute("UPDATE imports SET owner = ? WHERE owner = ?", (taker, giver))
    _move_progress(db, giver, None, taker, None)
    for player in players.all_of(db, giver):
        twin = players.with_name(db, taker, player.name)
        _move_progress(db, giver, player.id, taker, (twin or player).id)
        if twin:
            db.execute("UPDATE seats SET player = ? WHERE player = ?", (twin.id, player.id))
            db.execute("DELETE FROM players WHERE id = ?", (player.id,))
    db.execute("UPDATE players SET owner = ? WHERE owner = ?", (taker, giver))


def _move_progress(db: Connection, giver: str, old_id: str | None, taker: str, new_id: str | None) -> None:
    drill.hand_over(db, giver, old_id, taker, new_id)
    for kind in Kind:
        for attempt in progress.attempts(db, giver, old_id, kind):
            progress.note_attempt(db, taker, new_id, kind, attempt)
    db.execute("DELETE FROM progress WHERE owner = ? AND player IS ?", (giver, old_id))


def move_games(db: Connection, giver: str, taker: str, entries: list[tuple[int, Entry]]) -> None:
    """`entries` holds each game's id, and its index for the taker. A solved problem stays solved."""
    for game_id, entry in entries:
        new_id = library.hand_over(db, game_id, giver, entry)
        if new_id not in (None, game_id):
            query = "SELECT player, solved FROM progress WHERE owner = ? AND kind = ? AND item = ?"
            for player_id, solved in db.execute(query, (taker, Kind.PROBLEM, str(game_id))).fetchall():
                progress.note_attempt(db, taker, player_id, Kind.PROBLEM, Attempt(str(new_id), 0, solved))
