"""How threads divide a tree: each puts off a move that another is searching, until that one has hashed it."""

from crownhead.engine.state import BUSY, BUSY_SLOTS, PAST, STOP
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import Record, words_at

_SHARING_DEPTH = 6


@kernel
def must_stop(s: Record) -> bool:
    if s.nodes >= s.node_limit or words_at(s.shared)[STOP]:
        s.stopped = True
    return bool(s.stopped)


@kernel
def _busy_slot(key: int) -> int:
    return BUSY + (key & BUSY_SLOTS - 1)


@kernel
def claim(s: Record, ply: int, depth: int) -> bool:
    """Mark the position at a ply as being searched. False if another thread has done so."""
    if s.threads == 1 or depth < _SHARING_DEPTH:
        return True
    key, shared = s.keys[PAST + ply], words_at(s.shared)
    free: bool = shared[_busy_slot(key)] != key
    shared[_busy_slot(key)] = key
    return free


@kernel
def release(s: Record, ply: int, depth: int) -> None:
    if s.threads > 1 and depth >= _SHARING_DEPTH:
        words_at(s.shared)[_busy_slot(s.keys[PAST + ply])] = 0
