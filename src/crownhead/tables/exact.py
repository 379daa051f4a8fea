"""Exact distances for one game's position, by solving its placing of the men on the spot.

This is needed when only result tables are built, and when the stored distances lead through a position that has stood
twice. A winner never has to visit a position twice, so a game's history amounts to this: those positions are draws.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from crownhead.kernels.jit import entry
from crownhead.kernels.machine import Record, advanced, int16s_at, words_at
from crownhead.kernels.moves import generate
from crownhead.kernels.position import RED, WHITE, Pos, after, is_progress, to_pos
from crownhead.rules.board import Board
from crownhead.rules.values import Color, Position
from crownhead.tables.files import Tablebase
from crownhead.tables.index import MISSING
from crownhead.tables.material import Material
from crownhead.tables.wdl.index import kings_index
from crownhead.tables.wdl.layout import WIN, king_placings
from crownhead.tables.wdl.lookup import probe_value, tablebase_directory
from crownhead.tables.wdl.placing import (
    NO_EXIT,
    NO_PLY_LIMIT,
    PLACING,
    Workspace,
    plies_of,
    position_at,
    propagate,
    set_exits,
    value_of,
)

_SECONDS_A_NODE, _MORE_FOR_EACH_MAN = 1e-7, 2e-7


@entry
def _initialise(placing: Record) -> bool:
    """Give each node the value of its exits, except those marked as drawn. False if a table is missing."""
    states, moves = int16s_at(placing.states), words_at(placing.moves)
    for red_rank in range(placing.red_king_sets):
        for white_rank in range(placing.white_king_sets):
            for turn in range(RED, WHITE + 1):
                pos = position_at(placing, red_rank, white_rank, turn)
                node = 2 * (red_rank * placing.white_king_sets + white_rank) + turn
                if states[node] or not pos.own:
                    states[node] = 0
                    continue
                best, king_steps, count = NO_EXIT, 0, generate(pos, placing.rules, moves)
                for at in range(count):
                    if not is_progress(pos, moves[at]):
                        king_steps += 1
                    elif best < WIN:
                        child = after(pos, moves[at])
                        value = probe_value(words_at(placing.directory), child, placing.rules, advanced(moves, count))
                        if value == MISSING:
                            return False
                        best = max(best, -value)
                set_exits(placing, node, best, king_steps)
    return True


@entry
def _node_of(pos: Pos) -> int:
    return 2 * kings_index(pos) + pos.turn


@entry
def _read_state(state: int) -> tuple[int, int]:
    return value_of(state), plies_of(state)


@dataclass(frozen=True)
class Solution:
    states: NDArray[np.int16]
    has_cursed_exits: bool

    def value_and_distance(self, position: Position) -> tuple[int, int]:
        """LOSS, DRAW or WIN for a position with the same men. A draw's distance means nothing."""
        return _read_state(int(self.states[_node_of(to_pos(position))]))


_latest: WeakKeyDictionary[Tablebase, tuple[object, Solution]] = WeakKeyDictionary()


def solve(tablebase: Tablebase, board: Board, drawn: frozenset[Position], seconds: float) -> Solution | None:
    """Solve a board's placing with some positions drawn. None if that would take too long, or a table is damaged."""
    red, white, kings, _ = board.position
    material = Material.of(Position(red, white, kings, Color.RED))
    problem = (material, red & ~kings, white & ~kings, drawn)
    if (latest := _latest.get(tablebase)) and latest[0] == problem:
        return latest[1]
    if 2 * king_placings(material) * (_SECONDS_A_NODE + material.men * _MORE_FOR_EACH_MAN) > seconds:
        return None
    workspace = Workspace(material, board.rules, tablebase_directory(tablebase))
    placing = workspace.placing
    placing["red_men"], placing["white_men"] = red & ~kings, white & ~kings
    placing["ply_limit"] = NO_PLY_LIMIT - 1  # any limit makes cursed exits draws; the caller counts the plies
    workspace.states[[_node_of(to_pos(position)) for position in drawn]] = 1
    if not _initialise(placing):
        return None
    propagate(placing)
    solution = Solution(workspace.states, bool(placing["limited"]))
    _latest[tablebase] = problem, solution
    return solution


def load() -> None:
    """Compile this module's kernels, or load them from disk, by running them on an empty placing."""
    placing = np.zeros(1, PLACING)[0]
    _initialise(placing)
    propagate(placing)
    _read_state(_node_of(Pos(0, 0, 0, RED)))
