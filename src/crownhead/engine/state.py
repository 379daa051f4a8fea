"""All that one search thread knows, as a single record, and the scale of its scores."""

import numpy as np
from numba import from_dtype

from crownhead.engine.network import WIDTH
from crownhead.kernels.moves import MAX_MOVES
from crownhead.kernels.position import BITS
from crownhead.rules.values import QUIET_PLY_LIMIT

MAX_PLY = 128
MAX_DEPTH = 100
PAST = QUIET_PLY_LIMIT
"""How many positions before the root can matter to the draw rules."""
STACK = 4 * MAX_MOVES
MOVE_SLOTS = 4 * BITS
PATTERN_BITS = 15

INFINITE = 32_000
WIN = 30_000
"""Less the plies until the other side cannot move."""
TABLE_WIN = 20_000
"""Less the plies until a position that the tables call won."""
PROVEN = 10_000
MAX_EVALUATION = 5_000

# The words that all threads share: a stop signal, and then the positions being searched just now.
STOP, BUSY, BUSY_SLOTS = 0, 8, 1 << 12

STATE = np.dtype(
    [
        # The network's first layer for the last position seen with each side to move, and that position.
        ("sums", np.int16, 2 * WIDTH),
        ("hidden", np.int16, WIDTH // 2),
        ("summed", np.int64, (2, 4)),
        # What to search with. Addresses are of arrays that Python keeps alive.
        ("rules", np.int64),
        ("network", np.int64),  # 0 for the hand-written evaluation
        ("selective", np.int64),
        ("noise", np.int64),
        ("salt", np.int64),
        ("hash", np.int64),
        ("hash_mask", np.int64),
        ("age", np.int64),
        ("tables", np.int64),
        ("table_pieces", np.int64),
        ("shared", np.int64),
        ("threads", np.int64),
        ("node_limit", np.int64),
        # How the search is going.
        ("nodes", np.int64),
        ("stopped", np.int64),
        ("guessed", np.int64),  # whether any score so far was less than certain
        ("root_score", np.int64),
        ("root_index", np.int64),
        ("root_skipped", np.int8, MAX_MOVES),
        # One entry for each ply.
        ("keys", np.int64, PAST + MAX_PLY),
        ("quiet", np.int64, MAX_PLY),
        ("slots", np.int64, MAX_PLY + 2),
        ("line_ends", np.int64, MAX_PLY),
        ("lines", np.int64, (MAX_PLY, MAX_PLY)),
        # Which moves have caused cut-offs: by the move alone, after another move, and among the same neighbours.
        ("history", np.int16, (2, MOVE_SLOTS)),
        ("replies", np.int16, (2, MOVE_SLOTS, MOVE_SLOTS)),
        ("patterns", np.int16, 1 << PATTERN_BITS),
        # The moves of every open ply, end to end, and how promising each is.
        ("moves", np.int64, STACK),
        ("promise", np.int32, STACK),
    ],
    align=True,
)
STATE_TYPE = from_dtype(STATE)
