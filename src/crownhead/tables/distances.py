"""Building the tables with distances, a pair at a time on each thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crownhead.errors import CrownheadError
from crownhead.kernels.flags import to_flags
from crownhead.kernels.machine import Record
from crownhead.kernels.moves import MAX_MOVES
from crownhead.rules.squares import mask
from crownhead.rules.values import Rules
from crownhead.tables import retrograde
from crownhead.tables.files import DISTANCES, folder_of
from crownhead.tables.index import BLOCK, directory_of
from crownhead.tables.material import Material, materials, stage

Bodies = dict[Material, memoryview]

_ENTRIES_A_CALL = 1 << 20


class _StoppedError(Exception):
    pass


def _placings(material: Material) -> NDArray[np.int64]:
    """Every placing of (red men, white men), those furthest on first."""

    def side(squares: range, men: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        chosen = list(combinations(squares, men))
        rows = [sum((square - 1) // 4 for square in men) for men in chosen]
        return np.array([mask(men) for men in chosen], np.int64), np.array(rows, np.int64)

    (red, red_rows), (white, white_rows) = (
        side(range(1, 29), material.own_men),
        side(range(5, 33), material.enemy_men),
    )
    reds, whites = np.nonzero(red[:, None] & white == 0)
    order = np.argsort(white_rows[whites] - red_rows[reds], kind="stable")
    return np.column_stack([red[reds[order]], white[whites[order]]])


def _packed(entries: NDArray[np.int16]) -> memoryview:
    blocks = -(-len(entries) // BLOCK)
    body = np.zeros(blocks * (8 + BLOCK * 9 // 8 + BLOCK * 2), np.uint8)  # the worst case; most is never touched
    return body[: retrograde.pack(entries, body, body[: 8 * blocks].view(np.int64), np.zeros(1 << 16, np.int16))].data


class _Pair:
    """The work on one material and its reply."""

    def __init__(self, material: Material, rules: Rules, advance: Callable[[int], None]) -> None:
        self.material, self.rules, self.advance = material, rules, advance
        self.placings = _placings(material)
        self.moves = np.zeros(MAX_MOVES, np.int64)
        self.job: Record = np.zeros(1, retrograde.JOB)[0]
        self.job["rules"], self.job["moves"] = to_flags(rules), self.moves.ctypes.data
        self.job["slot"], self.job["reply_slot"] = material.slot, material.reply.slot
        self.job["red_kings"], self.job["white_kings"] = material.own_kings, material.enemy_kings
        self.job["reply_start"] = material.entries

    def _portions(self) -> Iterator[NDArray[Any]]:
        """The placings, a few at a time. Solving and checking each count as half of the progress."""
        step = max(1, _ENTRIES_A_CALL // self.material.king_placings)
        for start in range(0, len(self.placings), step):
            portion = self.placings[start : start + step]
            yield portion
            self.advance(self.material.pair_entries * len(portion) // len(self.placings) // 2)

    def solve(self, earlier: Bodies) -> Bodies:
        entries = np.zeros(self.material.pair_entries, np.int16)
        unresolved_moves = np.zeros(len(entries), np.uint8)
        queue = np.zeros(4 * self.material.king_placings, np.int64)
        directory = directory_of(earlier)
        self.job["directory"] = directory.ctypes.data
        self.job["unresolved_moves"], self.job["queue"] = unresolved_moves.ctypes.data, queue.ctypes.data
        for portion in self._portions():
            retrograde.solve(self.job, entries, portion)
        sides = self.material.sides
        return dict(zip(sides, map(_packed, np.split(entries, len(sides))), strict=True))

    def mismatches(self, bodies: Bodies) -> int:
        directory = directory_of(bodies)
        self.job["directory"] = directory.ctypes.data
        return sum(retrograde.count_mismatches(self.job, portion) for portion in self._portions())

    def build(self, earlier: Bodies) -> None:
        bodies = self.solve(earlier)
        if mismatches := self.mismatches(earlier | bodies):
            raise RuntimeError(f"{mismatches} entries of {self.material.name} disagree with their successors")
        for material, body in bodies.items():
            if DISTANCES.open(self.rules, material) is None:  # a sound half may be mapped, which locks it on Windows
                DISTANCES.write(self.rules, material, body)


def build_pairs(pairs: list[Material], rules: Rules, threads: int, progress: Callable[[int, int], None]) -> None:
    """Build some pairs, given in order of stage. The caller holds the folder's lock."""
    total, done = sum(pair.pair_entries for pair in pairs), 0
    counting, stop = threading.Lock(), threading.Event()

    def advance(entries: int) -> None:
        nonlocal done
        if stop.is_set():
            raise _StoppedError
        with counting:
            done += entries
            progress(done, total)

    def build_pair(material: Material) -> None:
        bodies = {m: DISTANCES.open(rules, m) for m in materials(sum(material)) if stage(m) < stage(material)}
        sound = {m: body for m, body in bodies.items() if body is not None}
        if len(sound) < len(bodies):
            raise CrownheadError(f"a table in {folder_of(rules)} changed during the build; build again")
        _Pair(material, rules, advance).build(sound)

    with ThreadPoolExecutor(threads) as pool:
        try:
            for _, independent in groupby(pairs, stage):
                list(pool.map(build_pair, sorted(independent, key=lambda pair: -pair.pair_entries)))
        finally:
            stop.set()
    progress(total, total)
