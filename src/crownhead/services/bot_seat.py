"""What a bot does in a match: its move, and whether it offers or accepts a draw."""

from crownhead import bots
from crownhead.engine.results import Limit
from crownhead.engine.searcher import Searcher, SearchOptions
from crownhead.play.commands import Action, Command
from crownhead.play.settings import Mode
from crownhead.play.state import Match
from crownhead.rules.board import Board, played
from crownhead.rules.values import Color, Verdict

_NOT_BETTER, _LEVEL = 10, 20
_DEAD_PIECES, _PLIES_BETWEEN_OFFERS = 8, 20


def _evaluate(board: Board) -> tuple[int, Verdict | None]:
    """The score for the side to move, at a strength that does not depend on the level."""
    result = Searcher(SearchOptions(tt_buckets=1 << 14)).search(board, Limit(nodes=150_000))
    return result.score, result.proven


def _is_dead_drawn(board: Board) -> bool:
    pieces = board.pieces()
    bare_kings = len(pieces) <= 4 and all(piece.king for piece in pieces.values())
    even = 2 * len(board.pieces(Color.RED)) == len(pieces)
    if board.outcome() or len(pieces) > _DEAD_PIECES or board.quiet_plies < (1 if bare_kings and even else 10):
        return False
    score, proven = _evaluate(board)
    return proven is Verdict.DRAW or abs(score) <= _LEVEL


class BotTurn:
    def __init__(self, match: Match, duty: Action) -> None:
        self._match, self._duty = match, duty
        self._bot = bots.Bot(match.settings.level, seed=match.seed * 1_000_003 + match.revision)
        if match.game.clocks:
            bots.hurry(self._bot, max(0.01, match.game.clocks[match.to_move] / 30))

    def cancel(self) -> None:
        bots.cancel(self._bot)

    def command(self) -> Command:
        match, board = self._match, self._match.game.board.copy()
        if self._duty is Action.DRAW:
            score = _evaluate(board)[0] * (1 if match.seats[match.to_move].bot else -1)
            action = Action.ACCEPT if score <= _NOT_BETTER else Action.DECLINE
            return Command(action=action, revision=match.revision, sender=None)
        move, last_offer = self._bot.choose(board), match.negotiation.draw_offered_at
        may_offer = last_offer is None or len(board.moves) >= last_offer + _PLIES_BETWEEN_OFFERS
        offers = match.settings.mode is Mode.PLAY and may_offer and _is_dead_drawn(played(board, move))
        return Command(action=Action.MOVE, revision=match.revision, sender=None, move=str(move), offers_draw=offers)
