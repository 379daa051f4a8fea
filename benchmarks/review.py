"""The review's marks on 500 moves between Easy and Medium, beside those of a search twenty times as long."""

import random
from collections.abc import Iterator

from harness import timed

from crownhead import Board, Move, pdn
from crownhead.bots import Bot
from crownhead.coach import judging
from crownhead.engine.searcher import Searcher, SearchOptions

MOVES = 500


def game(seed: int) -> Board:
    board, bots = Board(), random.Random(seed).sample([Bot("easy", seed=seed), Bot("medium", seed=seed)], 2)
    while not board.outcome():
        board.push(bots[len(board.moves) % 2].choose(board))
    return board


def moves_of(board: Board) -> Iterator[tuple[Board, Move]]:
    while board.moves:
        move = board.pop()
        yield board.copy(), move


if __name__ == "__main__":
    quick, deep, games = Searcher(judging.SEARCH_OPTIONS), Searcher(SearchOptions()), [game(seed) for seed in range(60)]
    record = pdn.Game.from_board(next(board for board in games if len(board.moves) >= 50))
    del record.steps[50:]
    print(f"A 50-ply game: {timed(lambda: [j.explanation() for j in judging.review(quick, record)]):.1f} s")
    drawn = random.Random(1).sample([played for board in games for played in moves_of(board)], MOVES)
    marks = [
        (judging.judge(quick, board, move).mark, judging.judge(deep, board, move, 20 * judging.NODES).mark)
        if len(board.legal_moves) > 1
        else ("", "")
        for board, move in drawn
    ]
    ours, theirs = [late for early, late in marks if early == "??"], [early for early, late in marks if late == "??"]
    print(f"Of its {len(ours)} blunders, the long search calls {sum(map(bool, ours))} a mistake or worse")
    print(f"Of the long search's {len(theirs)} blunders, {theirs.count('')} go unmarked")
