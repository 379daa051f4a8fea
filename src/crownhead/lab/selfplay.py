"""Quick games of the engine against itself, recorded for training."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crownhead.engine.scores import PROVEN
from crownhead.engine.search.alphabeta import search_to_depth
from crownhead.engine.search.draws import is_drawn
from crownhead.engine.search.state import MAX_DEPTH, ROOT
from crownhead.engine.search.workspace import NO_LIMIT, Workspace
from crownhead.kernels.flags import FORCED_TAKE
from crownhead.kernels.jit import entry, kernel
from crownhead.kernels.machine import Record, aligned, popcount, start_of
from crownhead.kernels.moves import generate
from crownhead.kernels.position import RED, Pos, after, is_progress, key_of, taken_by
from crownhead.rules.fen import OPENING
from crownhead.rules.squares import Squares
from crownhead.rules.values import Rules

MAX_PLIES = 300
_RED_START, _WHITE_START = OPENING.red, OPENING.white
_DEAD_PLIES, _DEAD_VALUE, _STUCK_PLIES = 12, 0.03, 50

SAMPLE = np.dtype(
    [
        ("own", np.int64),
        ("enemy", np.int64),
        ("kings", np.int64),
        ("value", np.float32),  # the search's score, from -1 to 1, for the side to move
        ("turn", np.int8),
        ("quiet", np.bool_),  # no take is pending, so the search would evaluate it statically
        ("strayed", np.bool_),  # the move played from here was random
        ("last", np.bool_),  # the game ended here, and `value` is its result
    ]
)


@dataclass(frozen=True)
class Batch:
    """One task: about `positions` positions of self-play. Without a network, the hand-written evaluation plays."""

    rules: Rules
    network: NDArray[Any] | None
    positions: int
    nodes: int
    seed: int


@kernel
def _without_some(men: Squares, count: int) -> Squares:
    for _ in range(count):
        rest = men
        for _ in range(np.random.randint(popcount(men))):
            rest &= rest - 1
        men ^= rest & -rest
    return men


@kernel
def _search_root(s: Record, pos: Pos, nodes: int) -> None:
    """Deepen until about `nodes` are spent, always finishing the iteration."""
    s.generation += 1
    s.nodes, s.stopped, s.root_index, s.root_score, s.node_limit = 0, False, -1, 0, NO_LIMIT
    for depth in range(1, MAX_DEPTH):
        search_to_depth(s, pos, depth)
        s.node_limit = 8 * nodes
        if s.nodes >= nodes or abs(s.root_score) > PROVEN or not s.inexact:
            break


@kernel
def _play_at_root(s: Record, pos: Pos, move: int) -> Pos:
    """Play a move at the root, keeping the history that the draw rules need."""
    s.keys[ROOT] = key_of(pos)
    for at in range(ROOT):
        s.keys[at] = s.keys[at + 1]
    s.keys[ROOT] = key_of(after(pos, move))
    s.quiet[0] = 0 if is_progress(pos, move) else s.quiet[0] + 1
    return after(pos, move)


@kernel
def _random_opening(s: Record, scale: float) -> Pos:
    """A few men may be missing, and at least four plies are random. Most unbalanced starts are rejected."""
    while True:
        missing = max(0, np.random.randint(-3, 4))
        pos = Pos(_without_some(_RED_START, missing), _without_some(_WHITE_START, missing), 0, RED)
        for _ in range(np.random.randint(4, 13)):
            count = generate(pos, s.rules, start_of(s.moves))
            if count:
                pos = after(pos, s.moves[np.random.randint(count)])
        if generate(pos, s.rules, start_of(s.moves)):
            s.quiet[0] = 0
            _search_root(s, pos, 200)
            if abs(math.tanh(s.root_score / scale)) < 0.55 or np.random.random() < 0.05:
                return pos


@kernel
def _play_game(s: Record, samples: NDArray[Any], first: int, nodes: int, scale: float) -> int:
    pos = _random_opening(s, scale)
    dead = 0
    for at in range(first, first + MAX_PLIES):
        sample = samples[at]
        sample.own, sample.enemy, sample.kings, sample.turn = pos
        count = generate(pos, s.rules, start_of(s.moves))
        if not count or is_drawn(s, 0) or s.quiet[0] >= _STUCK_PLIES:
            sample.value, sample.last = 0 if count else -1, True
            return at + 1
        _search_root(s, pos, nodes if count > 1 else nodes // 4)
        sample.value = math.tanh(s.root_score / scale)
        sample.quiet = not taken_by(s.moves[0 if s.rules & FORCED_TAKE else s.root_index])
        dead = dead + 1 if abs(sample.value) < _DEAD_VALUE and popcount(pos.own | pos.enemy) <= 10 else 0
        if dead >= _DEAD_PLIES or at == first + MAX_PLIES - 1:
            sample.last = True
            return at + 1
        sample.strayed = count > 1 and np.random.random() < (0.08 if abs(sample.value) < 0.1 else 0.02)
        pos = _play_at_root(s, pos, s.moves[np.random.randint(count) if sample.strayed else s.root_index])
    return first


@entry
def _play_games(s: Record, samples: NDArray[Any], nodes: int, scale: float, seed: int) -> int:
    np.random.seed(seed)
    filled = 0
    while filled + MAX_PLIES <= len(samples):
        filled = _play_game(s, samples, filled, nodes, scale)
    return filled


def play_batch(batch: Batch) -> NDArray[Any]:
    """Whole games, end to end. The same batch always gives the same games."""
    network, scale = None, 150.0
    if batch.network is not None:
        network = aligned(1, batch.network.dtype)
        network[:] = batch.network
        scale = float(network["scale"][0])
    workspace = Workspace(tt_buckets=1 << 13)
    workspace.use(batch.rules, network)
    samples = np.zeros(batch.positions + MAX_PLIES, SAMPLE)
    return samples[: _play_games(workspace.states[0], samples, batch.nodes, scale, batch.seed % 2**32)]
