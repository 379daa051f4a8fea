"""Each opponent against the one below, from the opening position; and the weakest against random moves.

Usage: ladder.py [GAMES [RULES [FIRST LAST]]], such as `ladder.py 200 long-kings pip easy`.
"""

import math
import random
import sys

from crownhead import Board, Color, Move, Rules
from crownhead.bots import LADDER, Bot, Player, hurry
from crownhead.rules.values import rules_named

CHAMPION_SECONDS = 0.05


class RandomMoves:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, board: Board) -> Move:
        return self._random.choice(board.legal_moves)


def player(name: str, seed: int) -> Player:
    if name == "random":
        return RandomMoves(seed)
    bot = Bot(name, seed=seed)
    if name == "champion":
        hurry(bot, CHAMPION_SECONDS)
    return bot


def score(first: str, second: str, games: int, rules: Rules) -> float:
    """The first player's share of the points. Colours alternate."""
    points = 0.0
    for game in range(games):
        color = Color.RED if game % 2 else Color.WHITE
        players = {color: player(first, 2 * game), color.opponent: player(second, 2 * game + 1)}
        board = Board(rules=rules)
        while not (outcome := board.outcome()):
            board.push(players[board.turn].choose(board))
        points += 0.5 if outcome.winner is None else outcome.winner is color
    return points / games


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    rules = rules_named(sys.argv[2] if len(sys.argv) > 2 else "standard") or Rules()
    names = ["random", *(rung.name for rung in LADDER)]
    first, last = sys.argv[3:5] or (names[1], names[-1])
    for place in range(names.index(first), names.index(last) + 1):
        share = score(names[place], names[place - 1], games, rules)
        elo = 400 * math.log10(max(share, 0.01) / max(1 - share, 0.01))
        print(f"{names[place]:>9} against {names[place - 1]:<8} {share:6.1%} {elo:+5.0f} Elo", flush=True)
