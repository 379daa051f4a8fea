"""The hash table: what earlier searches of a position found.

An entry is two words, and four entries share a cache line. The first word is the key XOR the second, so an
entry torn between two threads simply fails to match and no lock is needed.
"""

from crownhead.engine.state import PROVEN, TABLE_WIN, WIN
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import CACHE_LINE, Record, prefetch, words_at

UPPER, LOWER, EXACT = 1, 2, 3
NO_MOVE = 0xFFFF
NO_EVALUATION = -(1 << 15)
_BIAS = 1 << 15


@kernel
def score_of(found: int, ply: int) -> int:
    """Proven scores are stored as distances from their own position, and used as distances from the root."""
    score = (found & 0xFFFF) - _BIAS
    return score - ply if score > PROVEN else score + ply if score < -PROVEN else score


@kernel
def plies_to_proof(found: int) -> int:
    size = abs(score_of(found, 0))
    return WIN - size if size > TABLE_WIN else TABLE_WIN - size if size > PROVEN else 0


@kernel
def evaluation_of(found: int) -> int:
    return (found >> 16 & 0xFFFF) - _BIAS


@kernel
def move_of(found: int) -> int:
    """The best move's place in the generator's order."""
    return found >> 32 & 0xFFFF


@kernel
def depth_of(found: int) -> int:
    return found >> 48 & 127


@kernel
def bound_of(found: int) -> int:
    return found >> 55 & 3


@kernel
def _line_of(s: Record, key: int) -> int:
    address: int = s.hash + (key & s.hash_mask) * CACHE_LINE
    return address


@kernel
def expect(s: Record, key: int) -> None:
    prefetch(_line_of(s, key))


@kernel
def recall(s: Record, key: int) -> int:
    """A position's entry, or 0."""
    line = words_at(_line_of(s, key))
    for at in range(0, 8, 2):
        found: int = line[at + 1]
        if line[at] ^ found == key:
            return found
    return 0


@kernel
def remember(s: Record, key: int, ply: int, depth: int, score: int, bound: int, move: int, static: int) -> None:
    """Store over the position's old entry, or else over the shallowest and stalest of its line."""
    line = words_at(_line_of(s, key))
    victim, least = 0, 1 << 20
    for at in range(0, 8, 2):
        old = line[at + 1]
        stale = s.age - (old >> 57) & 63
        if line[at] ^ old == key:
            if bound != EXACT and not stale and depth_of(old) > depth + 3:
                return
            victim, move = at, move_of(old) if move == NO_MOVE else move
            break
        if depth_of(old) - 4 * stale < least:
            victim, least = at, depth_of(old) - 4 * stale
    score = score + ply if score > PROVEN else score - ply if score < -PROVEN else score
    found = score + _BIAS | static + _BIAS << 16 | move << 32 | depth << 48 | bound << 55 | (s.age & 63) << 57
    line[victim], line[victim + 1] = key ^ found, found
