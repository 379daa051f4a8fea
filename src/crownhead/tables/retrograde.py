"""Retrograde analysis with distances: solving a pair of tables, verifying it, and packing it.

Only king moves are reversible, so each placing of the men is solved separately. Its takes and man moves lead to
tables already built, or to placings with the men further advanced, which are solved first.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crownhead.kernels.jit import entry, kernel
from crownhead.kernels.machine import Pointer, Record, bytes_at, popcount, words_at
from crownhead.kernels.moves import add_steps, generate, kings_alone
from crownhead.kernels.position import RED, WHITE, Pos, after, is_progress, origin_of, passed, target_of
from crownhead.rules.squares import BOARD, Squares
from crownhead.tables.index import BLOCK, OFFSET_SHIFT, index_of, look_up, material_slot

JOB = np.dtype(
    [
        ("rules", np.int64),
        ("slot", np.int64),  # of the material with Red to move
        ("reply_slot", np.int64),
        ("reply_start", np.int64),  # where the reply's entries begin
        ("red_kings", np.int64),
        ("white_kings", np.int64),
        # Addresses.
        ("directory", np.int64),
        ("unresolved_moves", np.int64),  # a byte for each entry: its moves not yet known to lose, 0 if unseen
        ("moves", np.int64),
        ("queue", np.int64),  # solved positions whose predecessors have not been updated
        ("queued", np.int64),
    ]
)
_SOLVED = 255
# A queued position is two words: its own pieces with its value above them, and its kings with the turn above them.
_QUEUE_SHIFT = 40


@kernel
def _first_subset(among: Squares, count: int) -> Squares:
    chosen = 0
    for _ in range(count):
        chosen |= (among ^ chosen) & -(among ^ chosen)
    return chosen


@kernel
def _next_subset(chosen: Squares, among: Squares) -> Squares:
    """The next subset of the same size, or -1 after the last."""
    carried = (chosen | ~among) + (chosen & -chosen) & among
    return carried | _first_subset(among, popcount(chosen) - popcount(carried)) if carried else -1


@kernel
def _next_placing(job: Record, red_men: Squares, white_men: Squares, pos: Pos) -> Pos:
    """The next placing of the kings, with Red to move. Start with turn -1; after the last, the turn is -1."""
    free = BOARD ^ red_men ^ white_men
    red = _first_subset(free, job.red_kings) if pos.turn < 0 else pos.own & pos.kings
    white = _next_subset(pos.enemy & pos.kings, free ^ red) if pos.turn >= 0 else -1
    if white < 0:
        red = red if pos.turn < 0 else _next_subset(red, free)
        if red < 0:
            return Pos(0, 0, 0, -1)
        white = _first_subset(free ^ red, job.white_kings)
    return Pos(red_men | red, white_men | white, red | white, RED)


@kernel
def _offset(job: Record, pos: Pos) -> int:
    return index_of(pos) + (0 if material_slot(pos) == job.slot else int(job.reply_start))


@kernel
def _entry_after(job: Record, entries: NDArray[Any], pos: Pos) -> int:
    if material_slot(pos) == job.slot or material_slot(pos) == job.reply_slot:
        return int(entries[_offset(job, pos)])
    return look_up(words_at(job.directory), pos)


@kernel
def _mark_solved(job: Record, entries: NDArray[Any], pos: Pos, offset: int, value: int) -> None:
    entries[offset] = value
    bytes_at(job.unresolved_moves)[offset] = _SOLVED
    if value and pos.enemy & pos.kings:
        queue = words_at(job.queue)
        queue[2 * job.queued] = pos.own | (value & 0xFFFF) << _QUEUE_SHIFT
        queue[2 * job.queued + 1] = pos.kings | pos.turn << _QUEUE_SHIFT
        job.queued += 1


@kernel
def _initialise(job: Record, entries: NDArray[Any], pos: Pos) -> None:
    """Solve a position if its takes and man moves decide it; otherwise count its king moves."""
    offset, moves = _offset(job, pos), words_at(job.moves)
    if bytes_at(job.unresolved_moves)[offset]:
        return  # in a table that is its own reply, each entry comes up twice
    count = generate(pos, job.rules, moves)
    king_moves, can_draw = 0, False
    for index in range(count):
        if not is_progress(pos, moves[index]):
            king_moves += 1
            continue
        found = _entry_after(job, entries, after(pos, moves[index]))
        if found < 0:
            _mark_solved(job, entries, pos, offset, 1)
            return
        can_draw |= found == 0
    if king_moves:
        bytes_at(job.unresolved_moves)[offset] = king_moves + can_draw
    else:
        _mark_solved(job, entries, pos, offset, 0 if can_draw else -2 if count else -1)


@kernel
def _update_predecessors(job: Record, entries: NDArray[Any], pos: Pos, value: int) -> None:
    """Pass a result back to every position one king move earlier. A king's steps are their own reverse."""
    earlier, moves, unresolved_moves = passed(pos), words_at(job.moves), bytes_at(job.unresolved_moves)
    for index in range(add_steps(kings_alone(earlier), job.rules, moves, 0)):
        moved = origin_of(moves[index]) | target_of(moves[index])
        before = Pos(earlier.own ^ moved, earlier.enemy, earlier.kings ^ moved, earlier.turn)
        offset = _offset(job, before)
        if unresolved_moves[offset] == _SOLVED:
            continue
        if value < 0:
            _mark_solved(job, entries, before, offset, -value)
        elif unresolved_moves[offset] == 1:
            _mark_solved(job, entries, before, offset, -2 - value)
        else:
            unresolved_moves[offset] -= 1


@kernel
def _propagate(job: Record, entries: NDArray[Any], men: Squares) -> None:
    """Propagate results backwards in order of distance: from the positions with no move at all, then from the rest."""
    queue = words_at(job.queue)
    for shut_in in (True, False):
        at = 0
        while at < job.queued:
            own, kings = queue[2 * at] & BOARD, queue[2 * at + 1] & BOARD
            value = (queue[2 * at] >> _QUEUE_SHIFT ^ 0x8000) - 0x8000
            if (value == -1) == shut_in:
                pos = Pos(own, (men | kings) ^ own, kings, queue[2 * at + 1] >> _QUEUE_SHIFT)
                _update_predecessors(job, entries, pos, value)
            at += 1


@kernel
def _with_turn(pos: Pos, turn: int) -> Pos:
    return pos if turn == RED else passed(pos)


@entry
def solve(job: Record, entries: NDArray[Any], placings: NDArray[Any]) -> None:
    """Solve every position of some placings of (red men, white men), in the order given."""
    for row in range(len(placings)):
        red_men, white_men = placings[row, 0], placings[row, 1]
        job.queued = 0
        pos = _next_placing(job, red_men, white_men, Pos(0, 0, 0, -1))
        while pos.turn >= 0:
            for turn in range(RED, WHITE + 1):
                _initialise(job, entries, _with_turn(pos, turn))
            pos = _next_placing(job, red_men, white_men, pos)
        _propagate(job, entries, red_men | white_men)


@kernel
def _from_successors(pos: Pos, rules: int, directory: Pointer, moves: Pointer) -> int:
    quickest_win, slowest_loss, can_draw = 1 << 20, 0, False
    for index in range(generate(pos, rules, moves)):
        found = look_up(directory, after(pos, moves[index]))
        plies = 1 if is_progress(pos, moves[index]) else 1 + (found if found >= 0 else -1 - found)
        if found < 0:
            quickest_win = min(quickest_win, plies)
        slowest_loss = max(slowest_loss, plies)
        can_draw |= found == 0
    return quickest_win if quickest_win < 1 << 20 else 0 if can_draw else -1 - slowest_loss


@entry
def count_mismatches(job: Record, placings: NDArray[Any]) -> int:
    """How many packed entries disagree with what their successors say."""
    mismatches, directory = 0, words_at(job.directory)
    for row in range(len(placings)):
        red_men, white_men = placings[row, 0], placings[row, 1]
        placing = _next_placing(job, red_men, white_men, Pos(0, 0, 0, -1))
        while placing.turn >= 0:
            for turn in range(RED, RED + 1 if job.slot == job.reply_slot else WHITE + 1):
                pos = _with_turn(placing, turn)
                mismatches += look_up(directory, pos) != _from_successors(
                    pos, job.rules, directory, words_at(job.moves)
                )
            placing = _next_placing(job, red_men, white_men, placing)
    return mismatches


@entry
def pack(entries: NDArray[Any], body: NDArray[Any], blocks: NDArray[Any], code_of: NDArray[Any]) -> int:
    """Fill a zeroed body, whose first words are `blocks`, and return its length."""
    end = 8 * len(blocks)
    for block in range(len(blocks)):
        first, last = block * BLOCK, min(len(entries), (block + 1) * BLOCK)
        kinds = width = 0
        for at in range(first, last):
            if not code_of[entries[at]]:
                kinds += 1
                code_of[entries[at]] = kinds
        while 1 << width < kinds:
            width += 1
        blocks[block] = end << OFFSET_SHIFT | width
        values = end + BLOCK // 8 * width
        for at in range(first, last):
            code, bit = code_of[entries[at]] - 1, (at - first) * width
            body[end + (bit >> 3)] |= code << (bit & 7) & 255
            body[end + (bit >> 3) + 1] |= code << (bit & 7) >> 8
            body[values + 2 * code], body[values + 2 * code + 1] = entries[at] & 255, entries[at] >> 8 & 255
        for at in range(first, last):
            code_of[entries[at]] = 0
        end = values + 2 * kinds
    return end
