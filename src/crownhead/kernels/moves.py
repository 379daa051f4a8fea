"""The compiled move generator. It gives one move for each route, exactly as the readable one does."""

from numba import types

from crownhead.kernels.flags import FORCED_TAKE, LONG_KINGS, MEN_JUMP_BACK
from crownhead.kernels.jit import kernel, recursive
from crownhead.kernels.machine import Pointer, popcount
from crownhead.kernels.position import RED, Pos, empty_squares, packed, shifted
from crownhead.rules.squares import BOARD, DIAGONALS, RED_BACK_ROW, WHITE_BACK_ROW, Squares

MAX_MOVES = 4096
"""Room for one position's moves. The generator never writes more."""

# Jump flags: towards higher square numbers, towards lower ones, or any distance in any direction (a long king).
_JUMPS_UP, _JUMPS_DOWN, _JUMPS_FAR = 1, 2, 4


@kernel
def movers_along(pos: Pos, step: int) -> Squares:
    """The pieces that may move in a direction: kings, and men for whom it is forward."""
    return pos.own if (step > 0) == (pos.turn == RED) else pos.own & pos.kings


@kernel
def run_from(squares: Squares, empty: Squares, step: int) -> Squares:
    """The unbroken runs of empty squares that lead away from some squares."""
    run = 0
    reached = shifted(squares, step) & empty
    while reached:
        run |= reached
        reached = shifted(reached, step) & empty
    return run


@kernel
def _jumpers_along(pos: Pos, rules: int, step: int) -> Squares:
    empty = empty_squares(pos)
    exposed = pos.enemy & shifted(empty, -step)
    found = (pos.own if rules & MEN_JUMP_BACK else movers_along(pos, step)) & shifted(exposed, -step)
    if rules & LONG_KINGS and pos.own & pos.kings:
        found |= pos.own & pos.kings & shifted(run_from(exposed, empty, -step), -step)
    return found


@kernel
def jumpers(pos: Pos, rules: int) -> Squares:
    """The pieces that can take."""
    rising = _jumpers_along(pos, rules, 4) | _jumpers_along(pos, rules, 5)
    return rising | _jumpers_along(pos, rules, -4) | _jumpers_along(pos, rules, -5)


@kernel
def _targets(pos: Pos, step: int) -> Squares:
    return shifted(movers_along(pos, step), step) & empty_squares(pos)


@kernel
def can_step(pos: Pos) -> bool:
    return (_targets(pos, 4) | _targets(pos, 5) | _targets(pos, -4) | _targets(pos, -5)) != 0


@kernel
def count_single_steps(pos: Pos) -> int:
    rising = popcount(_targets(pos, 4)) + popcount(_targets(pos, 5))
    return rising + popcount(_targets(pos, -4)) + popcount(_targets(pos, -5))


@kernel
def _landings(at: Squares, capturable: Squares, empty: Squares, jump_flags: int, step: int) -> tuple[Squares, Squares]:
    """The piece that can be jumped in one direction, and the squares behind it."""
    if jump_flags & _JUMPS_FAR:
        victim = shifted(at | run_from(at, empty, step), step) & capturable
        return victim, run_from(victim, empty, step)
    victim = shifted(at, step) & capturable if jump_flags & (_JUMPS_UP if step > 0 else _JUMPS_DOWN) else 0
    return victim, shifted(victim, step) & empty


@kernel
def _can_jump(at: Squares, capturable: Squares, empty: Squares, jump_flags: int) -> bool:
    rising = _landings(at, capturable, empty, jump_flags, 4)[1] | _landings(at, capturable, empty, jump_flags, 5)[1]
    return (
        rising
        | _landings(at, capturable, empty, jump_flags, -4)[1]
        | _landings(at, capturable, empty, jump_flags, -5)[1]
    ) != 0


@recursive(types.int64(types.CPointer(types.int64), *[types.int64] * 8))
def _add_routes(
    moves: Pointer,
    count: int,
    origin: Squares,
    at: Squares,
    enemy: Squares,
    taken: Squares,
    empty: Squares,
    jump_flags: int,
    stops_on: Squares,
) -> int:
    """Add every way to finish a route that has reached `at`. Jumped pieces stay in the way until it ends."""
    for step in DIAGONALS:
        victim, landings = _landings(at, enemy & ~taken, empty, jump_flags, step)
        if not landings:
            continue
        gone, before = taken | victim, count
        trying = landings & ~stops_on
        while trying:
            landing = trying & -trying
            trying ^= landing
            if _can_jump(landing, enemy & ~gone, empty, jump_flags):
                count = _add_routes(moves, count, origin, landing, enemy, gone, empty, jump_flags, stops_on)
        ends = landings if count == before else 0
        while ends and count < MAX_MOVES:
            moves[count] = packed(origin, ends, gone)
            count += 1
            ends &= ends - 1
    return count


@kernel
def _short_jumps(at: Squares, enemy: Squares, empty: Squares, jump_flags: int) -> tuple[Squares, Squares]:
    """The neighbours that a piece can jump, and the squares behind them, found without branching."""
    up, down = at if jump_flags & _JUMPS_UP else 0, at if jump_flags & _JUMPS_DOWN else 0
    up_4, up_5 = up << 4 & enemy & empty >> 4, up << 5 & enemy & empty >> 5
    down_4, down_5 = down >> 4 & enemy & empty << 4, down >> 5 & enemy & empty << 5
    return up_4 | up_5 | down_4 | down_5, up_4 << 4 | up_5 << 5 | down_4 >> 4 | down_5 >> 5


@kernel
def _only_jump(piece: Squares, enemy: Squares, empty: Squares, jump_flags: int) -> tuple[Squares, Squares]:
    """The victim and the landing if a piece has just one route, of one short jump, as most have. Otherwise zeros."""
    if jump_flags & _JUMPS_FAR:
        return 0, 0
    victims, landings = _short_jumps(piece, enemy, empty, jump_flags)
    if landings & landings - 1 or _short_jumps(landings, enemy & ~victims, empty, jump_flags)[1]:
        return 0, 0
    return victims, landings


@kernel
def add_takes(pos: Pos, rules: int, takers: Squares, moves: Pointer) -> int:
    """Write the routes of some pieces that can take, and return how many there are."""
    forward, crowning_row = (_JUMPS_UP, WHITE_BACK_ROW) if pos.turn == RED else (_JUMPS_DOWN, RED_BACK_ROW)
    man_flags = _JUMPS_UP | _JUMPS_DOWN if rules & MEN_JUMP_BACK else forward
    king_flags = _JUMPS_FAR if rules & LONG_KINGS else _JUMPS_UP | _JUMPS_DOWN
    count = 0
    while takers:
        piece = takers & -takers
        takers ^= piece
        jump_flags, stops_on = (king_flags, 0) if piece & pos.kings else (man_flags, crowning_row)
        empty = empty_squares(pos) | piece
        victim, landing = _only_jump(piece, pos.enemy, empty, jump_flags)
        if landing and count < MAX_MOVES:
            moves[count] = packed(piece, landing, victim)
            count += 1
        else:
            count = _add_routes(moves, count, piece, piece, pos.enemy, 0, empty, jump_flags, stops_on)
    return count


@kernel
def _add_steps_along(pos: Pos, rules: int, step: int, moves: Pointer, count: int) -> int:
    targets, distance = _targets(pos, step), step
    while targets:
        rest = targets
        while rest and count < MAX_MOVES:
            moves[count] = packed(shifted(rest, -distance), rest, 0)
            count += 1
            rest &= rest - 1
        if not rules & LONG_KINGS:
            break
        sliding = targets & shifted(pos.kings, distance) & BOARD
        targets, distance = shifted(sliding, step) & empty_squares(pos), distance + step
    return count


@kernel
def add_steps(pos: Pos, rules: int, moves: Pointer, count: int) -> int:
    count = _add_steps_along(pos, rules, 4, moves, count)
    count = _add_steps_along(pos, rules, 5, moves, count)
    count = _add_steps_along(pos, rules, -4, moves, count)
    return _add_steps_along(pos, rules, -5, moves, count)


@kernel
def kings_alone(pos: Pos) -> Pos:
    """For generating the kings' steps only: the men of the side to move become obstacles."""
    return Pos(pos.own & pos.kings, pos.enemy | pos.own & ~pos.kings, pos.kings, pos.turn)


@kernel
def generate(pos: Pos, rules: int, moves: Pointer) -> int:
    """Write every legal move, takes first, and return how many there are."""
    count = add_takes(pos, rules, jumpers(pos, rules), moves)
    if count and rules & FORCED_TAKE:
        return count
    return add_steps(pos, rules, moves, count)
