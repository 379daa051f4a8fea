"""The commands that put one question to the engine."""

import json
import sys
import time
from typing import Annotated

import typer

from crownhead.cli.common import (
    AsJson,
    Fen,
    LongKings,
    MenJumpBack,
    OptionalTake,
    note,
    progress_bar,
    rules_from,
    seconds,
)
from crownhead.engine import Engine, Limit
from crownhead.engine.bench import run_bench
from crownhead.hub.session import Session
from crownhead.rules.board import Board
from crownhead.tables.files import folder_of, open_tablebase


def perft(
    depth: Annotated[int, typer.Argument(min=0, max=40)],
    fen: Fen = None,
    optional_take: OptionalTake = False,
    long_kings: LongKings = False,
    men_jump_back: MenJumpBack = False,
) -> None:
    """Count the move sequences of a length, with the compiled generator."""
    board = Board(fen, rules=rules_from(optional_take, long_kings, men_jump_back))
    from crownhead.kernels.perft import perft as count_leaves  # imported late, because it loads Numba

    count_leaves(board, 1)
    began = time.perf_counter()
    leaves = count_leaves(board, depth)
    spent = time.perf_counter() - began
    note(f"{spent:.3f} s, {leaves / max(spent, 1e-9) / 1e6:.1f} million leaves/s")
    print(leaves)


def analyse(
    fen: Fen = None,
    move_time: Annotated[float, typer.Option("--time", callback=seconds, help="Seconds to think.")] = 1,
    lines: Annotated[int, typer.Option(min=1, help="How many of the best moves to show.")] = 1,
    threads: Annotated[int, typer.Option(min=1, max=64)] = 1,
    as_json: AsJson = False,
    optional_take: OptionalTake = False,
    long_kings: LongKings = False,
    men_jump_back: MenJumpBack = False,
) -> None:
    """Find the best move, with its score (100 to a man) and line."""
    board = Board(fen, rules=rules_from(optional_take, long_kings, men_jump_back))

    results = Engine(threads=threads).analyse(board, Limit(time=move_time), lines=lines)
    found = [
        {"move": str(r.move), "score": r.score, "proven": r.proven, "line": [str(move) for move in r.line]}
        for r in results
    ]
    if as_json:
        print(json.dumps(found[0] | {"depth": results[0].depth, "nodes": results[0].nodes, "lines": found}))
        return
    print(
        f"Best move for {board.turn.title()}: {results[0].move} (depth {results[0].depth}, {results[0].nodes:,} nodes)"
    )
    for result in results:
        print(f"{result.proven or format(result.score, '+d'):>6}  {' '.join(map(str, result.line))}")


def bench() -> None:
    """Run a fixed set of searches. The last line is a signature that changes whenever the search does."""

    done = run_bench()
    print(f"{done.nodes:,} nodes in {done.seconds:.2f} s, {done.nodes / done.seconds / 1e6:.2f} million nodes/s")
    print(done.signature)


def hub(optional_take: OptionalTake = False, long_kings: LongKings = False, men_jump_back: MenJumpBack = False) -> None:
    """Speak the Hub engine protocol on stdin and stdout."""

    lines = (line.decode("utf-8", "replace") for line in sys.stdin.buffer)
    Session(sys.stdout, rules_from(optional_take, long_kings, men_jump_back)).run(lines)


def build_tables(
    pieces: Annotated[int, typer.Option(min=2, max=6, help="The most pieces on the board.")] = 4,
    optional_take: OptionalTake = False,
    long_kings: LongKings = False,
    men_jump_back: MenJumpBack = False,
) -> None:
    """Build every table of up to so many pieces. If stopped, it goes on from there the next time."""
    from crownhead.tables.building import build, estimate

    rules = rules_from(optional_take, long_kings, men_jump_back)
    if (left := estimate(pieces, rules)).entries:
        wait = f"{left.seconds / 60:.0f} minutes" if left.seconds > 120 else f"{left.seconds + 10:.0f} seconds"
        note(f"{left.entries:,} entries to build: about {left.disk_bytes / 1e6:.1f} MB of disk and {wait}.")
        with progress_bar() as show:
            build(pieces, rules=rules, progress=lambda done, total: show("Building and checking", done, total))
    tablebase = open_tablebase(rules)
    size = sum(map(len, tablebase.bodies.values())) / 1e6
    print(f"Tables of up to {tablebase.pieces} pieces ({size:.1f} MB) are in {folder_of(rules)}")
