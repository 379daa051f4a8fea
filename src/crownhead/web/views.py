"""Boards, lines and matches as the pages are sent them. The pages know no rules, so these say everything."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter

from crownhead.coach.explaining import Explanation
from crownhead.coach.lessons import Exercise
from crownhead.play.settings import Mode
from crownhead.play.state import SEATS, Match
from crownhead.rules.board import Board, played, reversible_past
from crownhead.rules.moves import after, crowns
from crownhead.rules.values import QUIET_PLY_LIMIT, Color, Move, Position

Json = dict[str, Any]

_WARNING_PLIES = 20
_ENCODER = TypeAdapter(Json)


def move_view(position: Position, move: Move) -> Json:
    return {"text": str(move), "route": move.route, "taken": move.taken, "crowns": crowns(position, move)}


def line_view(position: Position, moves: Iterable[Move]) -> list[Json]:
    line = []
    for move in moves:
        line.append(move_view(position, move))
        position = after(position, move)
    return line


def pieces_view(board: Board) -> dict[int, str]:
    return {square: f"{piece.color}-{'king' if piece.king else 'man'}" for square, piece in board.pieces().items()}


def board_view(board: Board) -> Json:
    outcome, moves = board.outcome(), board.moves
    last = None
    if moves:
        earlier = board.copy()
        move = earlier.pop()
        last = move_view(earlier.position, move)
    return {
        "fen": board.fen(),
        "rules": asdict(board.rules),
        "pieces": pieces_view(board),
        "turn": board.turn,
        "legal": [move_view(board.position, move) for move in board.legal_moves],
        "last": last,
        "ending": outcome and asdict(outcome),
    }


def explanation_view(board: Board, explanation: Explanation) -> Json:
    return {
        "theme": explanation.theme,
        "text": explanation.text,
        "pieces": pieces_view(board),
        "line": line_view(board.position, explanation.line),
        "squares": explanation.squares,
        "after": explanation.after,
    }


def exercise_view(exercise: Exercise) -> Json:
    return asdict(exercise) | {"board": board_view(exercise.board())}


def _draw_warning(board: Board) -> str | None:
    past = reversible_past(board)
    if board.position in past:
        return "This position has come up twice. A third time is a draw."
    if any(past.count(played(board, move).position) >= 2 for move in board.legal_moves if len(past) >= 7):
        return "Going back again makes the same position a third time: a draw."
    if (left := QUIET_PLY_LIMIT - len(past)) <= _WARNING_PLIES:
        moves = -(-left // 2)
        return f"Draw in {moves} more move{'s' * (moves > 1)}, unless a man moves or a piece is taken."
    return None


def match_json(match: Match, present: set[str], now: float) -> str:
    """What everyone at a match sees. `present` holds the devices that are connected to it."""
    board, start, clocks = match.game.board, match.game.board.start(), match.clocks_at(now)
    seats = [
        {
            "name": match.name_of(seat),
            "color": match.color_of(seat),
            "bot": match.seats[seat].bot,
            "away": match.settings.mode is Mode.INVITE and match.in_play and match.seats[seat].owner not in present,
            "points": match.points[seat],
            "clock": clocks and clocks[seat],
            "can_take_back": bool(match.plies_back(seat)),
            "allows_help": match.talk.help_allowed[seat],
        }
        for seat in SEATS
    ]
    view = board_view(board) | {
        "id": match.id,
        "revision": match.revision,
        "settings": match.settings,
        "seats": seats,
        "game": match.game.number,
        "games": match.settings.games,
        "ballot": match.settings.ballot_for(match.game.number, match.seed),
        "first_turn": start.turn,
        "moves": [str(move) for move in board.moves],
        "own_plies": match.own_plies,
        "lost": {color: len(start.pieces(color)) - len(board.pieces(color)) for color in Color},
        "ending": match.game.ending,
        "warning": _draw_warning(board) if match.in_play else None,
        "offer": match.talk.offer,
        "declined": match.talk.declined,
        "clock_runs": match.flag_falls is not None,
        "awaits_friend": match.awaits_friend,
        "help_is_off": match.help_is_off,
        "over": match.is_over,
        "closed": match.closed,
    }
    return _ENCODER.dump_json(view).decode()
