"""Building the tables that are missing or damaged, smallest first."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from crownhead.errors import CrownheadError
from crownhead.kernels.flags import to_flags
from crownhead.kernels.machine import Record
from crownhead.kernels.moves import MAX_MOVES
from crownhead.rules.squares import mask
from crownhead.rules.values import STANDARD, Rules
from crownhead.tables import retrograde
from crownhead.tables.files import folder_of, open_table, write_table
from crownhead.tables.index import BLOCK, directory_of
from crownhead.tables.material import MAX_PIECES, Material, materials, stage

Bodies = dict[Material, memoryview]

_ENTRIES_A_CALL = 1 << 20
_MAX_THREADS = 4
# Measured on the standard game and rounded up.
_BYTES_AN_ENTRY, _SECONDS_AN_ENTRY = 0.4, 5e-7


@dataclass(frozen=True)
class Estimate:
    entries: int
    disk_bytes: int
    seconds: float


class _StoppedError(Exception):
    pass


def _threads() -> int:
    return min(_MAX_THREADS, os.cpu_count() or 1)


def _missing(pieces: int, rules: Rules) -> list[Material]:
    """One material for each pair of tables that is not wholly there."""
    if not isinstance(pieces, int) or not 2 <= pieces <= MAX_PIECES:
        raise CrownheadError(f"tables hold from 2 to {MAX_PIECES} pieces")
    pairs = (material for material in materials(pieces) if material >= material.reply)
    return [m for m in pairs if any(open_table(rules, side) is None for side in (m, m.reply))]


def _entries(material: Material) -> int:
    return sum(side.entries for side in {material, material.reply})


def estimate(pieces: int, rules: Rules) -> Estimate:
    """Roughly what is left to do."""
    entries = sum(map(_entries, _missing(pieces, rules)))
    slowness = 2 if rules.long_kings else 1
    return Estimate(entries, int(entries * _BYTES_AN_ENTRY), entries * _SECONDS_AN_ENTRY * slowness / _threads())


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
            self.advance(_entries(self.material) * len(portion) // len(self.placings) // 2)

    def solve(self, earlier: Bodies) -> Bodies:
        entries = np.zeros(_entries(self.material), np.int16)
        unresolved_moves = np.zeros(len(entries), np.uint8)
        queue = np.zeros(4 * self.material.king_placings, np.int64)
        directory = directory_of(earlier)
        self.job["directory"] = directory.ctypes.data
        self.job["unresolved_moves"], self.job["queue"] = unresolved_moves.ctypes.data, queue.ctypes.data
        for portion in self._portions():
            retrograde.solve(self.job, entries, portion)
        sides = dict.fromkeys([self.material, self.material.reply])
        return dict(zip(sides, map(_packed, np.split(entries, len(sides))), strict=True))

    def mismatches(self, bodies: Bodies) -> int:
        directory = directory_of(bodies)
        self.job["directory"] = directory.ctypes.data
        return sum(retrograde.count_mismatches(self.job, portion) for portion in self._portions())

    def build(self, earlier: Bodies) -> None:
        bodies = self.solve(earlier)
        if mismatches := self.mismatches(earlier | bodies):
            raise RuntimeError(f"{mismatches} entries of {self.material.file_name} disagree with their successors")
        for material, body in bodies.items():
            write_table(self.rules, material, body)


def build(pieces: int, *, rules: Rules = STANDARD, progress: Callable[[int, int], None] | None = None) -> None:
    """Build every table of up to so many pieces, checking each entry. Sound tables on disk are kept.

    `progress` is told how many entries are done, and how many there are, from worker threads.
    """
    folder = folder_of(rules)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        for draft in folder.glob(".*.part"):
            draft.unlink()
        needed, free = estimate(pieces, rules), shutil.disk_usage(folder).free
        if needed.disk_bytes > free:
            raise CrownheadError(f"the tables need {needed.disk_bytes >> 20} MB in {folder}; {free >> 20} MB is free")
        done, counting, stop = 0, threading.Lock(), threading.Event()

        def advance(entries: int) -> None:
            nonlocal done
            if stop.is_set():
                raise _StoppedError
            with counting:
                done += entries
                if progress:
                    progress(done, needed.entries)

        def build_pair(material: Material) -> None:
            earlier = (m for m in materials(pieces) if stage(m) < stage(material))
            bodies = {m: open_table(rules, m) for m in earlier}
            sound = {m: body for m, body in bodies.items() if body is not None}
            if len(sound) < len(bodies):
                raise CrownheadError(f"a table in {folder} changed during the build; build again")
            _Pair(material, rules, advance).build(sound)

        with ThreadPoolExecutor(_threads()) as pool:
            try:
                for _, pairs in groupby(_missing(pieces, rules), stage):
                    list(pool.map(build_pair, sorted(pairs, key=_entries, reverse=True)))
            finally:
                stop.set()
