"""The transposition table (tt): what earlier searches found about each position.

An entry is two words, and a bucket of four entries fills a cache line. The first word is the key XOR the second, so
an entry torn between two threads fails to match, and no lock is needed. The second word packs these fields:

    bits 0-15   score        bits 32-38  depth    bits 41-46  generation
    bits 16-31  best move    bits 39-40  bound

The static score is not stored: the evaluation's own cache answers sooner than a bucket arrives.
"""

from crownhead.engine.scores import PROVEN, SCORE_BIAS, SCORE_MASK, TABLE_WIN, WIN
from crownhead.kernels import machine
from crownhead.kernels.jit import kernel
from crownhead.kernels.machine import CACHE_LINE, Record, words_at

UPPER, LOWER, EXACT = 1, 2, 3
NO_MOVE = 0xFFFF

_MOVE_SHIFT, _DEPTH_SHIFT, _BOUND_SHIFT, _GENERATION_SHIFT = 16, 32, 39, 41
_MOVE_MASK, _DEPTH_MASK, _BOUND_MASK, _GENERATION_MASK = 0xFFFF, 127, 3, 63
_BUCKET_WORDS = 8


@kernel
def pack_entry(score: int, move: int, depth: int, bound: int, generation: int) -> int:
    return (
        (score + SCORE_BIAS)
        | move << _MOVE_SHIFT
        | depth << _DEPTH_SHIFT
        | bound << _BOUND_SHIFT
        | (generation & _GENERATION_MASK) << _GENERATION_SHIFT
    )


@kernel
def score_of(entry: int, ply: int) -> int:
    """A proven score is stored as a distance from its own position, and returned as a distance from the root."""
    score = (entry & SCORE_MASK) - SCORE_BIAS
    return score - ply if score > PROVEN else score + ply if score < -PROVEN else score


@kernel
def proof_distance(entry: int) -> int:
    """The plies until a stored win or loss is reached, or 0 if the score is not proven."""
    size = abs(score_of(entry, 0))
    return WIN - size if size > TABLE_WIN else TABLE_WIN - size if size > PROVEN else 0


@kernel
def move_of(entry: int) -> int:
    """The best move's index in the generator's order."""
    return entry >> _MOVE_SHIFT & _MOVE_MASK


@kernel
def depth_of(entry: int) -> int:
    return entry >> _DEPTH_SHIFT & _DEPTH_MASK


@kernel
def bound_of(entry: int) -> int:
    return entry >> _BOUND_SHIFT & _BOUND_MASK


@kernel
def age_of(entry: int, generation: int) -> int:
    """How many searches ago an entry was stored."""
    return (generation - (entry >> _GENERATION_SHIFT)) & _GENERATION_MASK


@kernel
def _bucket_address(s: Record, key: int) -> int:
    address: int = s.tt + (key & s.tt_mask) * CACHE_LINE
    return address


@kernel
def prefetch(s: Record, key: int) -> None:
    machine.prefetch(_bucket_address(s, key))


@kernel
def probe(s: Record, key: int) -> int:
    """A position's entry, or 0."""
    bucket = words_at(_bucket_address(s, key))
    for at in range(0, _BUCKET_WORDS, 2):
        entry: int = bucket[at + 1]
        if bucket[at] ^ entry == key:
            return entry
    return 0


@kernel
def store(s: Record, key: int, ply: int, depth: int, score: int, bound: int, move: int) -> None:
    """Replace the position's own entry, or else the shallowest and oldest of its bucket."""
    bucket = words_at(_bucket_address(s, key))
    victim, least = 0, 1 << 20
    for at in range(0, _BUCKET_WORDS, 2):
        old = bucket[at + 1]
        age = age_of(old, s.generation)
        if bucket[at] ^ old == key:
            if bound != EXACT and not age and depth_of(old) > depth + 3:
                return
            victim, move = at, move_of(old) if move == NO_MOVE else move
            break
        if depth_of(old) - 4 * age < least:
            victim, least = at, depth_of(old) - 4 * age
    score = score + ply if score > PROVEN else score - ply if score < -PROVEN else score
    entry = pack_entry(score, move, depth, bound, s.generation)
    bucket[victim], bucket[victim + 1] = key ^ entry, entry
