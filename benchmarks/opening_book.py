"""What the opening book covers: `python benchmarks/opening_book.py GAMES.pdn`."""

import argparse
from statistics import fmean, median

from crownhead import Board, Rules, book, pdn
from crownhead.ballots import ballots
from crownhead.rules.board import played


def listed_positions() -> list[int]:
    """How many moves are listed in each position that the book's own moves lead to."""
    waiting = [Board(), *(ballot.board(Rules()) for ballot in ballots().values())]
    seen, counts = set(), []
    while waiting:
        board = waiting.pop()
        if board.position not in seen:
            seen.add(board.position)
            if listed := book.moves(board):
                counts.append(len(listed))
                waiting += [played(Board(board.position), entry.move) for entry in listed]
    return counts


def main_line_plies(board: Board) -> int:
    while listed := book.moves(board):
        board.push(listed[0].move)
    return len(board.moves)


def plies_in_book(game: pdn.Game) -> int:
    """How many of a game's moves are made before the first position that the book lacks."""
    board = game.start()
    for move in game.moves:
        if not book.moves(board):
            break
        board.push(move)
    return len(board.moves)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    stays = [plies_in_book(game) for game in pdn.read(parser.parse_args().games) if not game.errors]
    counts = listed_positions()
    print(f"{len(counts):,} positions, {sum(n > 1 for n in counts):,} of them with a choice, and {sum(counts):,} moves")
    covered = sum(bool(book.moves(ballot.board(Rules()))) for ballot in ballots().values())
    lines = [main_line_plies(ballot.board(Rules())) for ballot in ballots().values() if not ballot.barred]
    print(f"{covered} ballots. The {len(lines)} playable ones' main lines reach ply {min(lines)} to {max(lines)}")
    print(f"{len(stays):,} games stay in the book for a median of {median(stays):g} plies (mean {fmean(stays):.1f})")
