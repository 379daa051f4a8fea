"""Selective alpha-beta: principal variation search over a quiescence search of takes."""

import math

import numpy as np
from numba import types

from crownhead.engine import hashing
from crownhead.engine.draws import UNKNOWN, faded, hash_key, is_drawn, table_score
from crownhead.engine.evaluation import evaluate
from crownhead.engine.hashing import EXACT, LOWER, NO_EVALUATION, NO_MOVE, UPPER
from crownhead.engine.ordering import (
    DEFERRED,
    TRIED,
    learn_from_cutoff,
    most_promising,
    rate_moves,
    slot_of,
)
from crownhead.engine.state import (
    BUSY,
    BUSY_SLOTS,
    INFINITE,
    MAX_PLY,
    PAST,
    PROVEN,
    STACK,
    STATE_TYPE,
    STOP,
    WIN,
)
from crownhead.kernels.jit import entry, kernel, recursive
from crownhead.kernels.machine import Record, advanced, start_of, words_at
from crownhead.kernels.moves import MAX_MOVES, add_steps, add_takes, can_step, jumpers
from crownhead.kernels.position import FORCED_TAKE, POS, Pos, after, is_progress, key_of, passed, taken_by
from crownhead.rules.values import QUIET_PLY_LIMIT

_LOGS = np.array([0] + [round(32 * math.log(n)) for n in range(1, 128)], np.int64)
_SHARING_DEPTH = 6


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
def _must_stop(s: Record) -> bool:
    if s.nodes >= s.node_limit or words_at(s.shared)[STOP]:
        s.stopped = True
    return bool(s.stopped)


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
def _extend_line(s: Record, move: int, ply: int) -> None:
    s.lines[ply, ply] = move
    s.line_ends[ply] = s.line_ends[ply + 1]
    for later in range(ply + 1, s.line_ends[ply]):
        s.lines[ply, later] = s.lines[ply + 1, later]


@kernel
def _reduction(s: Record, depth: int, tried: int, promise: int, principal: bool) -> int:
    """Plies to save on a late move: more when deep, late, and of poor repute."""
    scaled = _LOGS[depth] * _LOGS[min(tried + 1, 127)] * s.tune[2] // 100 + s.tune[3] - promise * s.tune[4] // 1024
    return int(max(0, min(depth - 2, scaled // 1024 - s.tune[5] * principal)))


@kernel
def _busy_slot(key: int) -> int:
    return BUSY + (key & BUSY_SLOTS - 1)


@recursive(types.int64(STATE_TYPE, POS, *[types.int64] * 5))
def _search(s: Record, pos: Pos, alpha: int, beta: int, depth: int, ply: int, top: int) -> int:
    """The score of a position, or a bound on it. `top` is where this ply's moves go on the stack."""
    if ply:
        s.line_ends[ply] = ply
    takers = jumpers(pos, s.rules)
    if ply and s.quiet[ply] >= 4 and is_drawn(s, ply) and (takers or can_step(pos)):
        return 0
    if depth <= 0 or _has_no_room(ply, top) or not (takers or can_step(pos)):
        return _quiesce(s, pos, alpha, beta, ply, top)
    s.nodes += 1
    if _must_stop(s):
        return 0
    if ply:
        known = table_score(s, pos, ply)
        if known != UNKNOWN:
            return known
        if WIN - ply <= alpha or ply - WIN >= beta:
            return alpha if alpha > 0 else beta

    principal = beta - alpha > 1
    key = hash_key(s, ply)
    found = hashing.recall(s, key)
    if not principal and _settles(s, found, beta, depth, ply):
        s.guessed = True
        return hashing.score_of(found, ply)
    first = hashing.move_of(found) if found else NO_MOVE
    static = hashing.evaluation_of(found) if found else NO_EVALUATION
    forced = takers != 0 and s.rules & FORCED_TAKE != 0

    standing = INFINITE
    if s.selective and not principal and not forced and abs(beta) < PROVEN:
        if static == NO_EVALUATION:
            static = evaluate(s, pos)
        standing = faded(s, static, ply)
        s.guessed = True
        margin = s.tune[6] + s.tune[7] * depth + (s.tune[8] if jumpers(passed(pos), s.rules) else 0)
        if depth <= s.tune[9] and standing - margin >= beta:
            if not found:
                hashing.remember(s, key, ply, 0, 0, 0, NO_MOVE, static)
            return (standing + beta) // 2
        if depth >= s.tune[10] and standing >= beta + s.tune[14]:
            raised = beta + s.tune[11] + s.tune[12] * depth
            score = _search(s, pos, raised - 1, raised, depth * s.tune[13] // 100, ply, top)
            if score >= raised:
                return score if score > PROVEN else score - (raised - beta)
            found = hashing.recall(s, key)
            first = hashing.move_of(found) if found else NO_MOVE
        if first == NO_MOVE and depth >= s.tune[15]:
            depth -= 1

    moves, promise = advanced(start_of(s.moves), top), advanced(start_of(s.promise), top)
    count = add_takes(pos, s.rules, takers, moves)
    if not forced:
        count = add_steps(pos, s.rules, moves, count)
    rate_moves(s, pos, top, count, ply)
    if ply == 0 and s.root_index >= 0:
        first = s.root_index
    if first < count:
        promise[first] = -TRIED
    full_depth = depth if s.selective and forced and (count == 1 or s.tune[16]) and ply and (principal or s.tune[17]) else depth - 1
    sharing = s.threads > 1 and depth >= _SHARING_DEPTH
    shared = words_at(s.shared)

    best, best_index, tried = -INFINITE, NO_MOVE, 0
    while True:
        index = most_promising(promise, count)
        repute = promise[index]
        if repute == TRIED:
            break
        promise[index] = TRIED
        if ply == 0 and s.root_skipped[index]:
            continue
        move = moves[index]
        if standing != INFINITE and best > -PROVEN and not taken_by(move):
            if depth <= s.tune[18] and tried >= s.tune[19] + depth * s.tune[20]:
                break
            if depth <= s.tune[21] and tried >= s.tune[24] and standing + s.tune[22] + s.tune[23] * depth <= alpha:
                break
        child = _step_into(s, pos, move, ply)
        child_key = s.keys[PAST + ply + 1]
        if sharing and tried:
            if repute > DEFERRED // 2 and shared[_busy_slot(child_key)] == child_key:
                promise[index] = DEFERRED + repute  # another thread has it: come back when it is hashed
                continue
            shared[_busy_slot(child_key)] = child_key
        score = alpha + 1
        if tried:
            saved = 0
            if s.selective and depth >= 3 and not taken_by(move):
                saved = _reduction(s, depth, tried, repute if repute > DEFERRED // 2 else repute - DEFERRED, principal)
            if saved:
                score = -_search(s, child, -alpha - 1, -alpha, full_depth - saved, ply + 1, top + count)
            if score > alpha:
                score = -_search(s, child, -alpha - 1, -alpha, full_depth, ply + 1, top + count)
            if sharing:
                shared[_busy_slot(child_key)] = 0
        if not tried or alpha < score < beta:
            score = -_search(s, child, -beta, -alpha, full_depth, ply + 1, top + count)
        if s.stopped or shared[STOP]:
            s.stopped = True
            return 0
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_index = score, index
            if principal:
                _extend_line(s, move, ply)
            if ply == 0:
                s.root_index, s.root_score = index, score
            if score >= beta:
                if count > 1:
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
    width = s.tune[25] if depth >= 4 and abs(s.root_score) < PROVEN else 2 * INFINITE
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
