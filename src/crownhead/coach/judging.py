"""Weighing moves with the engine: hints, the coach's verdicts, and reviews."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crownhead import pdn
from crownhead.coach.explaining import Explanation, Theme, Voice, explain_best, explain_mistake, explain_trade
from crownhead.coach.lines import HORIZON, Line, same_effect
from crownhead.engine.results import Limit, Result
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.rules.board import Board, played
from crownhead.rules.values import Move, Verdict

BLUNDER = 80
MISTAKE = BLUNDER // 2
DECIDED = 250
"""A lead beyond this settles the game, so scores are capped here before they are compared."""
LOST = -200
NODES = 150_000
_CARRY_ON = Limit(nodes=10_000)
SEARCH_OPTIONS = SearchOptions(tt_buckets=1 << 16)


def capped(score: int) -> int:
    return max(-DECIDED, min(DECIDED, score))


@dataclass(frozen=True)
class Judgement:
    """The best line from a board, beside the best line that begins with the move played."""

    board: Board
    best: Result
    played: Result

    @property
    def loss(self) -> int:
        return max(0, capped(self.best.score) - capped(self.played.score))

    @property
    def mark(self) -> str:
        if self.best.score <= LOST or self.played.score >= -LOST:
            return ""
        return "??" if self.loss >= BLUNDER else "?" if self.loss >= MISTAKE else ""

    @property
    def deserves_a_word(self) -> bool:
        """In a game, the coach stops play for a blunder, but for a lesser mistake only if it can say why."""
        explanation = self.explanation()
        return explanation is not None and (self.mark == "??" or explanation.theme is not Theme.NONE)

    def explanation(self, *, on_board: bool = True) -> Explanation | None:
        """Why a marked move was bad; or, for a good one, the trade that it makes."""
        line, voice = Line.of(self.board, self.played.line), Voice(self.board.turn, on_board)
        if self.mark:
            best = Line.of(self.board, self.best.line)
            return explain_mistake(line, best, voice, before=self.best.proven, after=self.played.proven)
        chosen = len(self.board.legal_moves) > 1 and self.loss < MISTAKE // 2 and self.played.score > 0
        return explain_trade(line, voice) if chosen and self.played.proven is not Verdict.DRAW else None


def _with_whole_line(searcher: Searcher, board: Board, result: Result) -> Result:
    """A search that stops part-way, or reaches the tables, leaves a line too short to explain. Carry it on."""
    end = played(board, *result.line)
    while len(end.moves) - len(board.moves) < HORIZON + 4 and not end.outcome():
        end = played(end, *searcher.search(end, _CARRY_ON).line)
    return replace(result, line=end.moves[len(board.moves) :])


def judge(searcher: Searcher, board: Board, move: Move, nodes: int = NODES) -> Judgement:
    limit = Limit(nodes=nodes if len(board.legal_moves) > 1 else nodes // 5)
    best = searcher.search(board, limit)
    if same_effect(best.move, move):
        best = _with_whole_line(searcher, board, best)
        return Judgement(board, best, best)
    judgement = Judgement(board, best, searcher.search(board, limit, among=[move]))
    if MISTAKE // 2 <= judgement.loss < 2 * BLUNDER and best.score > LOST:  # a close call gets a longer look
        longer = Limit(nodes=2 * nodes)
        others = [other for other in board.legal_moves if not same_effect(other, move)]
        best = searcher.search(board, longer, among=others)
        judgement = Judgement(board, best, searcher.search(board, longer, among=[move]))
    if judgement.mark:
        judgement = replace(judgement, best=_with_whole_line(searcher, board, judgement.best))
    return replace(judgement, played=_with_whole_line(searcher, board, judgement.played))


def hint(searcher: Searcher, board: Board) -> Explanation:
    best = _with_whole_line(searcher, board, searcher.search(board, Limit(nodes=4 * NODES)))
    return explain_best(Line.of(board, best.line), Voice(board.turn))


def review(searcher: Searcher, game: pdn.Game) -> Iterator[Judgement]:
    """A judgement of each move of the main line, in order."""
    board = game.start()
    for move in game.moves:
        yield judge(searcher, board.copy(), move)
        board.push(move)


def annotate(step: pdn.Step, judgement: Judgement) -> None:
    """Put a bad move's mark, its reason and the better line into a game. Doing so twice adds nothing."""
    explanation = judgement.explanation(on_board=False)
    if not judgement.mark or explanation is None:
        return
    step.marks = (judgement.mark, *(mark for mark in step.marks if mark.startswith("$")))
    better = [pdn.Step(move) for move in judgement.best.line[:6]]
    if all(variation[0].move != judgement.best.move for variation in step.variations):
        shown = " ".join(map(str, explanation.line))
        step.comment = f"{step.comment} {explanation.text} The line: {shown}".strip()
        step.variations.append(better)
