"""Checks and costs of the result tables: `python benchmarks/result_tables.py agree|probing|seven`."""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from os import environ
from typing import Any

import numba
import numpy as np

from crownhead import Board, Rules, tables
from crownhead.engine import Engine, Limit
from crownhead.kernels.flags import FORCED_TAKE
from crownhead.kernels.machine import start_of
from crownhead.kernels.position import RED, Pos, turned
from crownhead.rules.squares import SQUARES, mask
from crownhead.tables.files import Tablebase, folder_of, open_tablebase
from crownhead.tables.material import Material, materials
from crownhead.tables.wdl import building, planning
from crownhead.tables.wdl.lookup import LOOKUP_STACK, probe_value, tablebase_directory


def placings(men: int, kings: int) -> Any:
    """Every (pieces, kings) for Red."""
    found = (
        (mask(some_men + some_kings), mask(some_kings))
        for some_men in combinations(range(1, 29), men)
        for some_kings in combinations(set(SQUARES) - set(some_men), kings)
    )
    return np.array(list(found), np.int64)


@numba.njit
def compare(reds: Any, whites: Any, results: Any, distances: Any, stack: Any) -> tuple[int, int]:
    positions = differences = 0
    for red, red_kings in reds:
        for white, white_kings in whites:
            if not red & turned(white):
                pos = Pos(red, turned(white), red_kings | turned(white_kings), RED)
                result = probe_value(start_of(results), pos, FORCED_TAKE, start_of(stack))
                expected = probe_value(start_of(distances), pos, FORCED_TAKE, start_of(stack))
                positions, differences = positions + 1, differences + (np.sign(result) != np.sign(expected))
    return positions, differences


def agree() -> None:
    """Compare the two kinds of table on every position of up to five pieces."""
    tables.build(5)
    tables.build(5, distances=False)
    both = open_tablebase(Rules())
    kinds = Tablebase(results=both.results), Tablebase(distances=both.distances)
    directories, stack = [tablebase_directory(kind) for kind in kinds], np.zeros(LOOKUP_STACK, np.int64)
    counts = [compare(placings(*m[:2]), placings(*m[2:]), *directories, stack) for m in materials(5)]
    positions, differences = np.sum(counts, axis=0)
    print(f"{positions:,} positions, {differences} differences")


def probing() -> None:
    """The search's speed with the tables that are built, as a share of its speed without."""
    chance, player, boards = random.Random(1), Engine(tables=False), {}
    for game in range(12):
        board = Board()
        while not board.outcome() and len(board.pieces()) > 8:
            is_random = len(board.moves) < 4
            board.push(chance.choice(board.legal_moves) if is_random else player.search(board, Limit(nodes=2000)).move)
            boards.setdefault((game, len(board.pieces())), board.copy())
    engines = Engine(), Engine(tables=False)
    for pieces in (8, 10, 12, 16):
        nodes, seconds = np.zeros(2), np.zeros(2)
        for board in (board for (_, count), board in boards.items() if count == pieces and board.legal_moves):
            for at, engine in enumerate(engines):
                began = time.process_time()
                nodes[at] += engine.search(board, Limit(nodes=1_000_000)).nodes
                seconds[at] += time.process_time() - began
        probed, plain = nodes / seconds
        print(f"{pieces} pieces: {probed / plain:.0%} of the speed")


def seven() -> None:
    """Build four kings against three, and all that it needs, in a temporary folder."""
    with tempfile.TemporaryDirectory() as environ["CROWNHEAD_CACHE_DIR"], ThreadPoolExecutor(2) as threads:
        folder, pair = folder_of(Rules()), Material(0, 4, 0, 3)
        folder.mkdir(parents=True)
        print(planning.estimate([pair], Rules(), threads=2))
        building.build_pairs([pair], Rules(), threads, lambda *_: None)
        size = sum(file.stat().st_size for file in folder.glob("*.results"))
    print(f"{pair.pair_entries:,} entries in {size / 1e6:.1f} MB, {time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (agree, probing, seven)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    measures[parser.parse_args().measure]()
