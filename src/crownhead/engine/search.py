"""Selective alpha-beta: principal variation search over a quiescence search of takes."""

from numba import types

from crownhead.engine import hashing
from crownhead.engine.draws import UNKNOWN, faded, hash_key, is_drawn, table_score
from crownhead.engine.evaluation import evaluate
from crownhead.engine.hashing import EXACT, LOWER, NO_EVALUATION, NO_MOVE, UPPER
from crownhead.engine.ordering import DEFERRED, TRIED, learn_from_cutoff, most_promising, rate_moves, slot_of
from crownhead.engine.pruning import UNHASHED_DEPTH, are_the_rest_futile, is_safely_ahead, reduction
from crownhead.engine.sharing import claim, must_stop, release
from crownhead.engine.state import INFINITE, MAX_PLY, PAST, PROVEN, STACK, STATE_TYPE, STOP, WIN
from crownhead.kernels.jit import entry, kernel, recursive
from crownhead.kernels.machine import Record, advanced, start_of, words_at
from crownhead.kernels.moves import MAX_MOVES, add_steps, add_takes, can_step, jumpers
from crownhead.kernels.position import FORCED_TAKE, POS, Pos, after, is_progress, key_of, taken_by
from crownhead.rules.squares import Squares
from crownhead.rules.values import QUIET_PLY_LIMIT

_FIRST_WINDOW = 6


@kernel
def _has_no_room(ply: int, top: int) -> bool:
    return ply >= MAX_PLY - 2 or top > STACK - MAX_MOVES


@kernel
def _guess(s: Record, pos: Pos, ply: int) -> int:
    s.guessed = True
    return faded(s, evaluate(s, pos), ply)


@recursive(types.int64(STATE_TYPE, POS, *[types.int64] * 4))
def _quiesce(s: Record, pos: Pos, alpha: int, beta: int, ply: int, top: int) -> int:
    """Play out the takes. The side to move may stand pat only where the rules let it decline them."""
    s.nodes += 1
    takers = jumpers(pos, s.rules)
    if not takers and not can_step(pos):
        return ply - WIN
    known = table_score(s, pos, ply)
    if known != UNKNOWN:
        return known
    if not takers or _has_no_room(ply, top):
        return _guess(s, pos, ply)
    best = -INFINITE
    if not s.rules & FORCED_TAKE and can_step(pos):
        best = _guess(s, pos, ply)
    moves = advanced(start_of(s.moves), top)
    count = add_takes(pos, s.rules, takers, moves) if best < beta else 0
    s.quiet[ply + 1] = 0
    for index in range(count):
        best = max(best, -_quiesce(s, after(pos, moves[index]), -beta, -max(alpha, best), ply + 1, top + count))
        if best >= beta or words_at(s.shared)[STOP]:
            break
    return best


@kernel
def _settles(s: Record, found: int, beta: int, depth: int, ply: int) -> bool:
    """Whether a hash entry answers a null-window search. A stored proof must fit in the 40-move rule."""
    if not found or s.quiet[ply] + hashing.plies_to_proof(found) > QUIET_PLY_LIMIT:
        return False
    score = hashing.score_of(found, ply)
    bound = LOWER if score >= beta else UPPER
    return hashing.bound_of(found) & bound != 0 and hashing.depth_of(found) >= depth


@kernel
def _step_into(s: Record, pos: Pos, move: int, ply: int) -> Pos:
    child = after(pos, move)
    s.keys[PAST + ply + 1] = key_of(child)
    hashing.expect(s, s.keys[PAST + ply + 1])
    s.quiet[ply + 1] = 0 if is_progress(pos, move) else s.quiet[ply] + 1
    s.slots[ply + 2] = slot_of(move)
    return child


@kernel
def _note_best(s: Record, move: int, index: int, score: int, ply: int) -> None:
    """Put a move at the head of its reply's line."""
    s.lines[ply, ply] = move
    s.line_ends[ply] = s.line_ends[ply + 1]
    for later in range(ply + 1, s.line_ends[ply]):
        s.lines[ply, later] = s.lines[ply + 1, later]
    if ply == 0:
        s.root_index, s.root_score = index, score


@kernel
def _foregone_score(s: Record, pos: Pos, alpha: int, beta: int, ply: int) -> int:
    """The tables' verdict, or a bound where a quicker win is already in hand. Otherwise UNKNOWN."""
    known = table_score(s, pos, ply)
    if known == UNKNOWN and (WIN - ply <= alpha or ply - WIN >= beta):
        return alpha if alpha > 0 else beta
    return known


@kernel
def _stack_moves(s: Record, pos: Pos, takers: Squares, first: int, ply: int, top: int) -> int:
    """Put the legal moves on the stack, each with its promise, and return how many there are."""
    moves = advanced(start_of(s.moves), top)
    count = add_takes(pos, s.rules, takers, moves)
    if not (takers and s.rules & FORCED_TAKE):
        count = add_steps(pos, s.rules, moves, count)
    rate_moves(s, pos, top, count, ply)
    if ply == 0 and s.root_index >= 0:
        first = s.root_index
    if first < count:
        s.promise[top + first] = -TRIED
    if ply == 0:
        for index in range(count):
            if s.root_skipped[index]:
                s.promise[index] = TRIED
    return count


@recursive(types.int64(STATE_TYPE, POS, *[types.int64] * 5))
def _search(s: Record, pos: Pos, alpha: int, beta: int, depth: int, ply: int, top: int) -> int:
    """The score of a position, or a bound on it. `top` is where this ply's moves go on the stack.

    Numba has no mutual recursion, so all that searches deeper must stay in this one function.
    """
    if ply:
        s.line_ends[ply] = ply
    takers = jumpers(pos, s.rules)
    if ply and s.quiet[ply] >= 4 and is_drawn(s, ply) and (takers or can_step(pos)):
        return 0
    if depth <= 0 or _has_no_room(ply, top) or not (takers or can_step(pos)):
        return _quiesce(s, pos, alpha, beta, ply, top)
    s.nodes += 1
    if must_stop(s):
        return 0
    known = _foregone_score(s, pos, alpha, beta, ply) if ply else UNKNOWN
    if known != UNKNOWN:
        return known

    principal, key = beta - alpha > 1, hash_key(s, ply)
    found = hashing.recall(s, key)
    if not principal and _settles(s, found, beta, depth, ply):
        s.guessed = True
        return hashing.score_of(found, ply)
    first = hashing.move_of(found) if found else NO_MOVE
    static, standing = hashing.evaluation_of(found) if found else NO_EVALUATION, 0

    pruning = s.selective and not principal and abs(beta) < PROVEN and not (takers and s.rules & FORCED_TAKE)
    if pruning:
        static = evaluate(s, pos) if static == NO_EVALUATION else static
        standing, s.guessed = faded(s, static, ply), True
        if is_safely_ahead(pos, s.rules, standing - beta, depth):
            if not found:
                hashing.remember(s, key, ply, 0, 0, 0, NO_MOVE, static)
            return (standing + beta) // 2
        if first == NO_MOVE and depth >= UNHASHED_DEPTH:
            depth -= 1

    count, promise = _stack_moves(s, pos, takers, first, ply, top), advanced(start_of(s.promise), top)
    best, best_index, tried = -INFINITE, NO_MOVE, 0
    while True:
        index = most_promising(promise, count)
        move, repute, promise[index] = s.moves[top + index], promise[index], TRIED
        if repute == TRIED:
            break
        is_step, was_deferred = not taken_by(move), repute < DEFERRED // 2
        if pruning and is_step and best > -PROVEN and are_the_rest_futile(alpha - standing, depth, tried):
            break
        child, score = _step_into(s, pos, move, ply), alpha + 1
        if tried:
            if not claim(s, ply + 1, depth) and not was_deferred:
                promise[index] = DEFERRED + repute
                continue
            saved = reduction(depth, tried, repute - DEFERRED * was_deferred) if s.selective and is_step else 0
            if saved:
                score = -_search(s, child, -alpha - 1, -alpha, depth - 1 - saved, ply + 1, top + count)
            if score > alpha:
                score = -_search(s, child, -alpha - 1, -alpha, depth - 1, ply + 1, top + count)
            release(s, ply + 1, depth)
        if not tried or alpha < score < beta:
            score = -_search(s, child, -beta, -alpha, depth - 1, ply + 1, top + count)
        if s.stopped or words_at(s.shared)[STOP]:
            s.stopped = True
            return 0
        best, tried = max(best, score), tried + 1
        if score > alpha:
            alpha, best_index = score, index
            if principal:
                _note_best(s, move, index, score, ply)
            if score >= beta:
                learn_from_cutoff(s, pos, top, count, index, depth, ply)
                break

    if ply:
        bound = LOWER if best >= beta else UPPER if best_index == NO_MOVE else EXACT
        hashing.remember(s, key, ply, depth, best, bound, best_index, static)
    return best


@entry
def search_to_depth(s: Record, pos: Pos, depth: int) -> None:
    """One iteration, in a window round the last score that widens until it holds the new one.

    `root_index`, `root_score` and the first of `lines` give the best move so far, even after a stop.
    """
    s.keys[PAST] = key_of(pos)
    s.guessed = False
    width = _FIRST_WINDOW if depth >= 4 and abs(s.root_score) < PROVEN else 2 * INFINITE
    alpha, beta = max(s.root_score - width, -INFINITE), min(s.root_score + width, INFINITE)
    while True:
        score = _search(s, pos, alpha, beta, depth, 0, 0)
        if s.stopped or alpha < score < beta:
            return
        width *= 2
        if score <= alpha:
            alpha = max(score - width, -INFINITE)
        else:
            beta = min(score + width, INFINITE)


@entry
def position_key(pos: Pos) -> int:
    return key_of(pos)
