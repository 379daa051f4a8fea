"""The tables beside the printed verdicts on book problems: `python benchmarks/books.py FILE...`."""

import sys
from collections.abc import Iterable, Iterator

from crownhead import Board, Color, pdn, tables

FOR_RED = {"1-0": "win", "1/2-1/2": "draw", "0-1": "loss"}
FOR_WHITE = {"1-0": "loss", "1/2-1/2": "draw", "0-1": "win"}


def problems(paths: Iterable[str]) -> Iterator[tuple[str, Board, str]]:
    """Each problem's name, its position, and the printed verdict for the side to move."""
    for game in (game for path in paths for game in pdn.read(path) if not game.errors):
        board = game.start()
        if printed := (FOR_RED if board.turn is Color.RED else FOR_WHITE).get(game.tags.get("Result", "")):
            yield game.tags.get("Event", ""), board, printed


if __name__ == "__main__":
    covered = agreed = 0
    for name, board, printed in problems(sys.argv[1:]):
        if result := tables.result(board):
            covered, agreed = covered + 1, agreed + (result == printed)
            if result != printed:
                print(f"{name}, {board.fen()}: the book says {printed}, the tables {result}")
    print(f"The tables cover {covered} problems, and agree on {agreed}")
