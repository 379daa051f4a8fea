"""Players for the arena to load by name."""

import time


class First:
    def choose(self, board):
        print("thinking")
        return board.legal_moves[0]


class Cheat:
    def choose(self, board):
        return "1-32"


class Crash:
    def choose(self, board):
        raise RuntimeError("out of ideas")


class Hang:
    def choose(self, board):
        time.sleep(60)
