"""Answering a learner's move in a lesson, a puzzle or a book problem."""

from dataclasses import dataclass
from enum import StrEnum

from crownhead.coach.explaining import Explanation
from crownhead.coach.judging import judge
from crownhead.coach.lessons import Goal
from crownhead.coach.lines import same_effect
from crownhead.engine.results import Limit
from crownhead.engine.searcher import Searcher
from crownhead.rules.board import Board, played
from crownhead.rules.moves import crowns
from crownhead.rules.values import Move, Verdict

_REPLY = Limit(nodes=600_000)


class Status(StrEnum):
    GOING = "going"
    SOLVED = "solved"
    MISSED = "missed"


@dataclass(frozen=True)
class Answer:
    status: Status
    text: str
    reply: Move | None = None
    explanation: Explanation | None = None


def answer(searcher: Searcher, board: Board, move: Move, goal: Goal, line: tuple[str, ...]) -> Answer:
    """What to say of a move made on a board, and what the other side plays. `line` is from the board's start."""
    if goal is Goal.MOVE:
        return Answer(Status.SOLVED, "That is a step: one square forward, on the slant.")
    if goal is Goal.TAKE:
        most, taken = max(len(option.taken) for option in board.legal_moves), len(move.taken)
        if most and not taken:  # which only the house rule allows
            return Answer(Status.MISSED, "That is allowed, because taking is optional. Would you like to try the jump?")
        if taken < most:
            return Answer(Status.MISSED, "There is a way to take more. Look again.")
        return Answer(Status.SOLVED, "You took the piece." if taken == 1 else f"You took {taken} pieces in one move.")
    if goal is Goal.CROWN:
        if crowns(board.position, move):
            return Answer(Status.SOLVED, "Crowned! A king can move backwards too.")
        return Answer(Status.MISSED, "That piece is not on the far row yet. Which one is a step away?")
    if goal is Goal.LINE:
        return _follow_line(searcher, board, move, line[len(board.moves) :])
    if goal is Goal.SOUND:
        judgement = judge(searcher, board, move)
        if judgement.mark and (explanation := judgement.explanation()):
            return Answer(Status.MISSED, explanation.text, explanation=explanation)
        best = judgement.played is judgement.best
        return Answer(Status.SOLVED, "That is the best move here." if best else "That move is fine.")
    return _play_out(searcher, board, move, goal)


def _missed(searcher: Searcher, board: Board, move: Move, otherwise: str) -> Answer:
    """Say what the move loses, but never give the solution away."""
    judgement = judge(searcher, board, move)
    explanation = judgement.explanation() if judgement.mark else None
    if explanation and explanation.after and explanation.squares:
        return Answer(Status.MISSED, explanation.text, explanation=explanation)
    return Answer(Status.MISSED, otherwise)


def _follow_line(searcher: Searcher, board: Board, move: Move, rest: tuple[str, ...]) -> Answer:
    if not rest or not same_effect(move, board.parse_move(rest[0])):
        return _missed(searcher, board, move, "That move does not win. Look again.")
    after = played(board, move)
    if len(rest) > 1:
        return Answer(Status.GOING, "Yes. Keep going.", after.parse_move(rest[1]))
    if after.outcome():
        return Answer(Status.SOLVED, f"Solved! {after.turn.title()} has no move left.")
    gave, took = (len(board.start().pieces(side)) - len(after.pieces(side)) for side in (board.turn, after.turn))
    return Answer(Status.SOLVED, f"Solved! You gave {gave} and took {took}." if gave else f"Solved! You took {took}.")


def _play_out(searcher: Searcher, board: Board, move: Move, goal: Goal) -> Answer:
    after, reply, they = played(board, move), None, board.turn.opponent.title()
    if not after.outcome():
        result = searcher.search(after, _REPLY)
        if result.proven is Verdict.WIN:
            return _missed(searcher, board, move, f"Now {they} can win. Try another move.")
        if result.proven is Verdict.DRAW and goal is Goal.WIN:
            return Answer(Status.MISSED, f"Now {they} can hold on for a draw. Try another move.")
        after.push(reply := result.move)
    outcome = after.outcome()
    if outcome is None:
        return Answer(Status.GOING, "", reply)
    if outcome.winner is board.turn:
        return Answer(Status.SOLVED, f"You won! {they} has no move left.", reply)
    if outcome.winner is None and goal is Goal.DRAW:
        return Answer(Status.SOLVED, "You held the draw.", reply)
    return Answer(
        Status.MISSED, f"{they} wins. Try again." if outcome.winner else "That is a draw, but there was a win."
    )
