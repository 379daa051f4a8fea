"""The engine beside the printed verdicts on problems of 6 to 10 pieces: `python benchmarks/problems.py FILE...`."""

import argparse
from collections import Counter

from books import problems

from crownhead.engine import Engine, Limit

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--nodes", type=int, default=5_000_000)
    arguments = parser.parse_args()
    counts = Counter[str]()
    for name, board, printed in problems(arguments.files):
        if 6 <= len(board.pieces()) <= 10:
            result = Engine().search(board, Limit(nodes=arguments.nodes))
            _, likeliest = max(zip(result.chances, ("win", "draw", "loss"), strict=True))
            counts.update(problems=1, agreed=likeliest == printed, proven=result.proven is not None)
            if likeliest != printed:
                found = f"proves a {result.proven}" if result.proven else f"expects a {likeliest} ({result.score:+})"
                print(f"{name}, {board.fen()}: the book says {printed}, and the engine {found}")
    print(f"Of {counts['problems']} problems, it agrees on {counts['agreed']} and proves {counts['proven']}")
