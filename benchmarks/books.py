"""The tables beside the printed verdicts on book problems: `python benchmarks/books.py FILE...`."""

import sys

from crownhead import Color, pdn, tables

FOR_RED = {"1-0": "win", "1/2-1/2": "draw", "0-1": "loss"}
FOR_WHITE = {"1-0": "loss", "1/2-1/2": "draw", "0-1": "win"}

if __name__ == "__main__":
    covered = agreed = 0
    for game in (game for path in sys.argv[1:] for game in pdn.read(path) if not game.errors):
        board = game.start()
        printed = (FOR_RED if board.turn is Color.RED else FOR_WHITE).get(game.tags.get("Result", ""))
        if printed and (entry := tables.probe(board)):
            covered, agreed = covered + 1, agreed + (entry.result == printed)
            if entry.result != printed:
                print(f"{game.tags.get('Event')}, {board.fen()}: the book says {printed}, the tables {entry.result}")
    print(f"The tables cover {covered} problems, and agree on {agreed}")
