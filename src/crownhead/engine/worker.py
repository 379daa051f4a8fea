"""The memory that compiled searches work in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crownhead.engine.search import position_key
from crownhead.engine.state import BUSY, BUSY_SLOTS, PAST, STATE
from crownhead.kernels.machine import CACHE_LINE, Record, aligned
from crownhead.kernels.position import to_flags, to_pos
from crownhead.rules.board import Board, reversible_past
from crownhead.rules.values import Rules

NO_LIMIT = 1 << 62


class Workspace:
    """A hash table, and a state record for each thread that shares it."""

    def __init__(self, *, threads: int = 1, hash_lines: int) -> None:
        self.hash = aligned(hash_lines * CACHE_LINE // 8, np.int64)
        self.shared = aligned(BUSY + BUSY_SLOTS, np.int64)
        self.states: list[Record] = [aligned(1, STATE)[0] for _ in range(threads)]
        self._network: NDArray[Any] | None = None
        self._rules: Rules | None = None
        self.set(hash=self.hash.ctypes.data, hash_mask=hash_lines - 1, shared=self.shared.ctypes.data)
        self.set(threads=threads, selective=True, node_limit=NO_LIMIT)

    def set(self, **fields: object) -> None:
        for state in self.states:
            for name, value in fields.items():
                state[name] = value

    def forget(self) -> None:
        self.hash.fill(0)
        self.set(sums=0, summed=0, history=0, replies=0, patterns=0, age=0)

    def use(self, rules: Rules, network: NDArray[Any] | None) -> None:
        """Choose the rules and the evaluation. What was learned under others is forgotten."""
        if self._rules is not None and (rules != self._rules or network is not self._network):
            self.forget()
        self._rules, self._network = rules, network
        self.set(rules=to_flags(rules), network=0 if network is None else network.ctypes.data)

    def begin(self, board: Board) -> None:
        """Start a new search, knowing as much of the game as the draw rules need."""
        past = [position_key(to_pos(position)) for position in reversible_past(board)[-PAST:]]
        for state in self.states:
            state["keys"][PAST - len(past) : PAST] = past
            state["quiet"][0] = len(past)
            state["age"] += 1
        self.set(nodes=0, stopped=False, root_skipped=False)
