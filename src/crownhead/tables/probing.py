"""Asking the tables about a board."""

from dataclasses import dataclass

from crownhead.rules.board import Board, played
from crownhead.rules.values import QUIET_PLY_LIMIT, Move, Verdict
from crownhead.tables.files import open_table
from crownhead.tables.material import MAX_PIECES, Material


@dataclass(frozen=True)
class Entry:
    """The result for the side to move, ignoring the draw rules.

    `distance` is the plies up to and including the next take or man move, or to the end of the game if that
    comes first. It is 0 in a draw.
    """

    result: Verdict
    distance: int


def probe(board: Board) -> Entry | None:
    """What the tables say of a position, or None if its table has not been built."""
    material = Material.of(board.position)
    if sum(material) > MAX_PIECES:
        return None
    if not material.own_men + material.own_kings:
        return None if open_table(board.rules, Material(0, 1, 0, 1)) is None else Entry(Verdict.LOSS, 0)
    body = open_table(board.rules, material)
    if body is None:
        return None
    from crownhead.tables.index import read_entry  # imported late, because it loads Numba

    found = read_entry(body, board.position)
    if found < 0:
        return Entry(Verdict.LOSS, -1 - found)
    return Entry(Verdict.WIN if found else Verdict.DRAW, found)


def probe_moves(board: Board) -> dict[Move, Entry] | None:
    """What each legal move leads to for its maker in this game, draw rules included; None without the tables."""
    verdicts = {}
    for move in board.legal_moves:
        child = played(board, move)
        entry, outcome, quiet = probe(child), child.outcome(), child.quiet_plies
        if entry is None:
            return None
        if entry.result is Verdict.DRAW or (outcome and not outcome.winner) or quiet + entry.distance > QUIET_PLY_LIMIT:
            verdicts[move] = Entry(Verdict.DRAW, 0)
        else:
            result = Verdict.WIN if entry.result is Verdict.LOSS else Verdict.LOSS
            verdicts[move] = Entry(result, 1 + entry.distance if quiet else 1)
    return verdicts
