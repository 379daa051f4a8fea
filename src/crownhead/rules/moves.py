"""The readable move generator, and what a move does to a position."""

from collections.abc import Iterator

from crownhead.rules.squares import (
    BIT,
    BOARD,
    DIAGONALS,
    RAYS,
    RED_BACK_ROW,
    RED_FORWARD,
    SQUARE,
    WHITE_BACK_ROW,
    WHITE_FORWARD,
    Squares,
    numbers,
)
from crownhead.rules.values import Color, Move, Position, Rules

RED, WHITE = Color.RED, Color.WHITE
FORWARD = {RED: RED_FORWARD, WHITE: WHITE_FORWARD}
CROWNING_ROW = {RED: WHITE_BACK_ROW, WHITE: RED_BACK_ROW}

Steps = tuple[tuple[Squares, Move], ...]


def _steps(square: int, targets: tuple[int, ...]) -> Steps:
    return tuple((BIT[target], Move((square, target))) for target in targets)


def _single_steps(diagonals: tuple[int, ...]) -> dict[Squares, Steps]:
    return {
        bit: _steps(square, tuple(target for step in diagonals for target in RAYS[square][step][:1]))
        for bit, square in SQUARE.items()
    }


# Every step that can ever be made is built once, here, and found by the bit of its first square.
MAN_STEPS = {color: _single_steps(forward) for color, forward in FORWARD.items()}
KING_STEPS = _single_steps(DIAGONALS)
SLIDES = {bit: [_steps(square, ray) for ray in RAYS[square].values()] for bit, square in SQUARE.items()}


def legal_moves(position: Position, rules: Rules) -> tuple[Move, ...]:
    """Takes first, then steps, each by ascending first square."""
    red, white, kings, turn = position
    empty = BOARD ^ red ^ white
    own, enemy = (red, white) if turn is RED else (white, red)
    rising, falling = (own, own & kings) if turn is RED else (own & kings, own)

    # A quick sieve: only pieces with an enemy next to them and a gap behind it can jump, long kings apart.
    above = (empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5
    below = (empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5
    jumpers = own & (above | below) if rules.men_jump_back else rising & above | falling & below
    sliders = own & kings if rules.long_kings else 0
    moves: list[Move] = []
    if jumpers or sliders:
        for square in numbers(jumpers | sliders):
            moves += _takes(square, position, enemy, empty, rules)
        if moves and rules.forced_take:
            return tuple(moves)

    man_steps = MAN_STEPS[turn]
    movers = rising & (empty >> 4 | empty >> 5) | falling & (empty << 4 | empty << 5)
    while movers:
        piece = movers & -movers
        movers ^= piece
        if piece & sliders:
            moves += _slides(piece, empty)
            continue
        for target, move in KING_STEPS[piece] if piece & kings else man_steps[piece]:
            if target & empty:
                moves.append(move)
    return tuple(moves)


def _slides(king: Squares, empty: Squares) -> Iterator[Move]:
    for ray in SLIDES[king]:
        for target, move in ray:
            if not target & empty:
                break
            yield move


def _takes(square: int, position: Position, enemy: Squares, empty: Squares, rules: Rules) -> list[Move]:
    """Every finished route of one piece. Jumped pieces stay on the board, so they are never `empty`."""
    king = bool(position.kings & BIT[square])
    diagonals = DIAGONALS if king or rules.men_jump_back else FORWARD[position.turn]
    stops_on = 0 if king else CROWNING_ROW[position.turn]
    empty |= BIT[square]

    def onward(route: tuple[int, ...], taken: tuple[int, ...]) -> list[Move]:
        if BIT[route[-1]] & stops_on:
            return []
        found: list[Move] = []
        for step in diagonals:
            victim, landings = _jump(RAYS[route[-1]][step], enemy, empty, king and rules.long_kings)
            if landings and victim not in taken:
                jumps = [Move((*route, landing), (*taken, victim)) for landing in landings]
                found += [move for jump in jumps for move in onward(*jump)] or jumps
        return found

    return onward((square,), ())


def _jump(ray: tuple[int, ...], enemy: Squares, empty: Squares, long: bool) -> tuple[int, tuple[int, ...]]:
    """The piece that can be jumped along a ray, and where the jumper may land (nowhere, if it cannot)."""
    at = 0
    while long and at < len(ray) and BIT[ray[at]] & empty:
        at += 1
    if at >= len(ray) or not BIT[ray[at]] & enemy:
        return 0, ()
    end = at + 1
    while end < len(ray) and BIT[ray[end]] & empty and (long or end == at + 1):
        end += 1
    return ray[at], ray[at + 1 : end]


def after(position: Position, move: Move) -> Position:
    """The position that a legal move leads to."""
    red, white, kings, turn = position
    route, taken = move
    origin, target = BIT[route[0]], BIT[route[-1]]
    for square in taken:
        spared = ~BIT[square]
        red, white, kings = red & spared, white & spared, kings & spared
    if kings & origin:
        kings ^= origin ^ target
    else:
        kings |= target & CROWNING_ROW[turn]
    # Calling tuple.__new__ skips a layer of Python that would cost a third of this function's time.
    if turn is RED:
        return tuple.__new__(Position, (red ^ origin ^ target, white, kings, WHITE))
    return tuple.__new__(Position, (red, white ^ origin ^ target, kings, RED))


def is_progress(position: Position, move: Move) -> bool:
    """Whether a move takes or moves a man, so that nothing before it can ever recur."""
    return bool(move.taken) or not position.kings & BIT[move.route[0]]


def crowns(position: Position, move: Move) -> bool:
    return not position.kings & BIT[move.route[0]] and bool(BIT[move.route[-1]] & CROWNING_ROW[position.turn])
