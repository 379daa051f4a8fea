"""Plain words for what a line shows. Each sentence states only what has been checked against its line."""

from dataclasses import dataclass
from enum import StrEnum

from crownhead.coach.lines import HORIZON, Line, lead
from crownhead.rules.values import Color, Move, Verdict

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_BACK_ROW = {Color.RED: range(1, 5), Color.WHITE: range(29, 33)}
_ENDING = 8
_SHORT_LINE = 4


class Theme(StrEnum):
    PIECE_LEFT = "piece-left"
    SHOT = "shot"
    TRAP = "trap"
    SHUT_IN = "shut-in"
    KING_LET_THROUGH = "king-let-through"
    MISSED_SHOT = "missed-shot"
    MISSED_TAKE = "missed-take"
    WIN_SLIPPED = "win-slipped"
    TRADE = "trade"
    TAKE = "take"
    WINS_PIECE = "wins-piece"
    CROWNING = "crowning"
    SAVES_PIECE = "saves-piece"
    FORCED = "forced"
    NONE = "none"


@dataclass(frozen=True)
class Explanation:
    """`line` starts where the move was chosen. `squares` are pointed at once `after` of its moves are played."""

    theme: Theme
    text: str
    line: tuple[Move, ...]
    squares: tuple[int, ...] = ()
    after: int = 0


@dataclass(frozen=True)
class Voice:
    """Beside a board we say "you" and point; in print we name sides and squares."""

    side: Color
    on_board: bool = True

    @property
    def you(self) -> str:
        return "you" if self.on_board else self.side.title()

    @property
    def your(self) -> str:
        return "your" if self.on_board else f"{self.side.title()}'s"

    @property
    def they(self) -> str:
        return self.side.opponent.title()

    def piece(self, *squares: int) -> str:
        if self.on_board:
            return "this piece" if len(squares) == 1 else f"these {_NUMBERS[len(squares)]} pieces"
        return f"the piece{'s' * (len(squares) > 1)} on {' and '.join(map(str, squares))}"

    def instead(self, move: Move) -> str:
        return "" if self.on_board else f" with {move}"


def _pieces(count: int) -> str:
    return "a piece" if count == 1 else f"{_NUMBERS[count]} pieces"


def _said(
    theme: Theme, text: str, line: tuple[Move, ...], squares: tuple[int, ...] = (), after: int = 0
) -> Explanation:
    sentences = (sentence[0].upper() + sentence[1:] for sentence in text.split(". "))
    return Explanation(theme, ". ".join(sentences), line, squares, after)


def _first_take(line: Line, start: int) -> int:
    return next(ply for ply in range(start, len(line.moves), 2) if line.moves[ply].taken)


def _is_shot(line: Line, offer: int, plies: int) -> bool:
    """Whether the move at `offer` gives pieces away, and the very next ply takes them."""
    return plies > offer + 2 and not line.moves[offer].taken and bool(line.moves[offer + 1].taken)


def _loses_pieces(line: Line, voice: Voice) -> Explanation | None:
    plies = line.swing(-1)
    if plies is None:
        return None
    shown, won, lost = line.moves[:plies], line.won(plies), line.lost(plies)
    you, they = voice.you, voice.they
    first_lull = next(lull for lull in range(2, plies + 1) if line.is_settled(lull))
    if line.moves[1].taken and line.gain(first_lull) < 0:
        victims = line.moves[1].taken
        text = f"{they} can take {voice.piece(*victims)}{' in one go' * (len(victims) > 1)}."
        if won:
            text += f" In all, {you} would win {_pieces(won)} but lose {_NUMBERS[lost]}."
        elif lost > len(victims):
            text += f" After that, {they} can take {_NUMBERS[lost - len(victims)]} more."
        return _said(Theme.PIECE_LEFT, text, shown, victims, 1)
    if _is_shot(line, 1, plies):
        bait, given = line.victims(2, 1), won - line.won(1)
        them = "it" if len(bait) == 1 else "them"
        text = f"{they} can give {voice.piece(*bait)} away. "
        text += f"{you} must take, and then" if line.is_forced_take(2) else f"if {you} should take {them},"
        if given == len(bait) and lost == len(line.moves[3].taken):
            text += f" {they} takes {_NUMBERS[lost]}."
        else:
            text += f" more taking follows. In all, {they} gives {_NUMBERS[given]} and takes {_NUMBERS[lost]}."
        return _said(Theme.SHOT, text.replace("you should take", "you take"), shown, bait, 1)
    taking = _first_take(line, first_lull | 1 if line.moves[1].taken else 1)
    victims = line.victims(taking, 1)
    if not line.won(taking) and line.is_trapped(taking):
        text = f"{they} can trap {voice.piece(*victims)}. With no safe square to go to, it gets taken."
        return _said(Theme.TRAP, text, shown, victims, 1)
    text = f"in a few moves {they} can win {_pieces(lost)}" + (f" and lose only {_NUMBERS[won]}." if won else ".")
    return _said(Theme.WINS_PIECE, text, shown, victims, 1)


def _gets_shut_in(line: Line, voice: Voice) -> Explanation | None:
    if not line.shuts_in(line.us):
        return None
    squares = tuple(line.square_then(square, len(line.moves), 1) for square in line.boards[-1].pieces(line.us))
    text = f"{voice.they} can shut {voice.you} in. A side that cannot move loses the game."
    return _said(Theme.SHUT_IN, text, line.moves, squares, 1)


def _lets_king_through(line: Line, best: Line, voice: Voice) -> Explanation | None:
    ply, move = line.crowning(line.us.opponent), line.moves[0]
    if ply is None or best.crowning(line.us.opponent) is not None:
        return None
    mover = line.boards[0].piece_at(move.route[0])
    if mover and not mover.king and move.route[0] == line.moves[ply].route[-1] and move.route[0] in _BACK_ROW[line.us]:
        text = (
            f"{voice.piece(move.route[-1])} was guarding {voice.your} back row. Now {voice.they} can get a king there."
        )
        return _said(Theme.KING_LET_THROUGH, text, line.moves[: ply + 1], move.route[-1:], 1)
    runner = line.square_then(line.moves[ply].route[0], ply, 1)
    text = f"now {voice.they} can get {voice.piece(runner)} to {voice.your} back row and make it a king."
    return _said(Theme.KING_LET_THROUGH, text, line.moves[: ply + 1], (runner,), 1)


def _missed_gain(line: Line, best: Line, voice: Voice) -> Explanation | None:
    plies = best.swing(1)
    if plies is None or line.gain(line.swing(1) or 0) >= best.gain(plies):
        return None
    move, shown, won, lost = best.moves[0], best.moves[:plies], best.won(plies), best.lost(plies)
    could = f"{voice.you} could have"
    if len(move.taken) > len(line.moves[0].taken):
        text = f"{could} taken {voice.piece(*move.taken)}{voice.instead(move)}."
        return _said(Theme.MISSED_TAKE, text, shown, move.taken)
    if _is_shot(best, 0, plies):
        text = f"{could} given {_pieces(lost)} away{voice.instead(move)} to win {_NUMBERS[won]}."
        return _said(Theme.MISSED_SHOT, text, shown, move.route[:1])
    way = "another way" if move.route[0] == line.moves[0].route[0] else "first"
    cost = f" and lost only {_NUMBERS[lost]}" * bool(lost)
    text = f"{could} won {_pieces(won)}{cost}, by moving {voice.piece(move.route[0])} {way}."
    return _said(Theme.WINS_PIECE, text, shown, move.route[:1])


def _trade_plies(line: Line) -> int | None:
    """After how many plies an even trade is done, if the first move starts one."""
    done = (plies for plies in range(2, min(5, len(line.moves)) + 1) if line.is_settled(plies))
    plies = next((plies for plies in done if line.won(plies) or line.lost(plies)), None)
    return plies if plies and line.moves[1].taken and line.gain(plies) == 0 else None


def _trade(line: Line, voice: Voice, opening: str) -> Explanation | None:
    plies = _trade_plies(line)
    if plies is None or lead(line.boards[0], line.us) <= 0:
        return None
    count = _NUMBERS[line.won(plies)]
    text = f"{opening} {count} for {count}. Trading helps the side with more pieces, and that is {voice.you}."
    return _said(Theme.TRADE, text, line.moves[:plies], line.victims(1, 0))


def explain_mistake(
    line: Line, best: Line, voice: Voice, *, before: Verdict | None, after: Verdict | None
) -> Explanation:
    """Why the first move of `line` is worse than that of `best`. The verdicts are what is proven of each."""
    loss, inevitable = _loses_pieces(line, voice), best.swing(-1)
    if loss and inevitable and best.gain(inevitable) <= line.gain(len(loss.line)):
        loss = None  # the best move loses as much, so this is not the reason
    found = _gets_shut_in(line, voice) or loss or _missed_gain(line, best, voice)
    if found:
        return found
    if before is Verdict.WIN and after in (Verdict.DRAW, Verdict.LOSS) and len(line.boards[0].pieces()) <= _ENDING:
        now = "hold on for a draw" if after is Verdict.DRAW else "win"
        start = best.moves[0].route[0]
        way = " another way" * (start == line.moves[0].route[0])
        text = f"{voice.you} had a win by moving {voice.piece(start)}{way}. Now {voice.they} can {now}."
        return _said(Theme.WIN_SLIPPED, text, best.moves[:HORIZON], best.moves[0].route[:1])
    found = _lets_king_through(line, best, voice) or _trade(best, voice, f"{voice.you} could have traded")
    text = "there was a better move. The reason is not a quick one, so here is how the game could go."
    return found or _said(Theme.NONE, text, line.moves[: HORIZON - 2], after=1)


def explain_trade(line: Line, voice: Voice) -> Explanation | None:
    return _trade(line, voice, "a good trade:")


def _wins_pieces(line: Line, voice: Voice) -> Explanation | None:
    plies = line.swing(1)
    if plies is None:
        return None
    move, shown, won, lost = line.moves[0], line.moves[:plies], line.won(plies), line.lost(plies)
    if move.taken:
        return _said(Theme.TAKE, f"this move takes {_pieces(len(move.taken))}.", shown, move.taken)
    if _is_shot(line, 0, plies):
        reply = f"{voice.they} must take, and then" if line.is_forced_take(1) else f"if {voice.they} takes,"
        text = f"give {_pieces(lost)} away. {reply} {voice.you} can win {_NUMBERS[won]}."
        if lost > len(line.moves[1].taken):
            text = f"this starts a shot: {voice.you} can give {_NUMBERS[lost]} pieces away to win {_NUMBERS[won]}."
        return _said(Theme.SHOT, text, shown, move.route[:1])
    taking = _first_take(line, 0)
    victims = line.victims(taking, 0)
    if taking == 2 and not line.lost(taking) and line.is_trapped(taking):
        text = f"this move traps {voice.piece(*victims)}. It has no safe square to go to."
        return _said(Theme.TRAP, text, shown, victims)
    text = f"in a few moves {voice.you} can win {_pieces(won)}" + (f" and lose only {_NUMBERS[lost]}." if lost else ".")
    return _said(Theme.WINS_PIECE, text, shown, victims)


def _saves_piece(line: Line, voice: Voice) -> Explanation | None:
    board = line.boards[0]
    theirs = type(board)(board.position._replace(turn=line.us.opponent), rules=board.rules)
    threatened = tuple(sorted({square for move in theirs.legal_moves for square in move.taken}))
    if not threatened or any(move.taken for move in line.boards[1].legal_moves):
        return None
    text = f"{voice.they} was ready to take {voice.piece(*threatened[:1])}. This move keeps it safe."
    return _said(Theme.SAVES_PIECE, text, line.moves[:1], threatened[:1])


def explain_best(line: Line, voice: Voice) -> Explanation:
    """What the first move of the best line is for."""
    move, short = line.moves[0], line.moves[:_SHORT_LINE]
    if len(line.boards[0].legal_moves) == 1:
        why = (
            f"{voice.you} must take, and this is the only way."
            if line.is_forced_take(0)
            else f"this is {voice.your} only move."
        )
        return _said(Theme.FORCED, why, line.moves[:1], move.taken)
    if line.shuts_in(line.us.opponent):
        text = f"{voice.you} can shut {voice.they} in. A side that cannot move loses the game."
        return _said(Theme.SHUT_IN, text, line.moves, move.route[:1])
    found = _wins_pieces(line, voice) or _trade(line, voice, "trade")
    if found:
        return found
    crowning = line.crowning(line.us)
    if (
        crowning is not None
        and crowning <= 4
        and line.square_then(line.moves[crowning].route[0], crowning, 0) == move.route[0]
    ):
        text = (
            "this move makes a king." if crowning == 0 else f"{voice.piece(move.route[0])} is on its way to be a king."
        )
        return _said(Theme.CROWNING, text, line.moves[: crowning + 1], move.route[:1])
    if move.taken:
        return _said(Theme.TAKE, f"this move takes {_pieces(len(move.taken))}.", short, move.taken)
    return _saves_piece(line, voice) or _plainly_best(line, voice)


def _plainly_best(line: Line, voice: Voice) -> Explanation:
    fact, shown = "Here is how the game could go.", line.moves[:_SHORT_LINE]
    if plies := _trade_plies(line):
        fact, shown = f"It trades {_NUMBERS[line.won(plies)]} for {_NUMBERS[line.won(plies)]}.", line.moves[:plies]
    elif not any(move.taken for move in line.boards[1].legal_moves):
        fact = f"It leaves {voice.they} nothing to take."
    return _said(Theme.NONE, f"this looks like the best move. {fact}", shown, line.moves[0].route[:1])
