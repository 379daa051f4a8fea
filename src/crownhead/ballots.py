"""The numbered three-move openings of the American Checker Federation."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crownhead.errors import IllegalMoveError
from crownhead.rules.board import Board, played
from crownhead.rules.values import Rules


@dataclass(frozen=True)
class Ballot:
    number: int
    moves: tuple[str, ...]
    barred: bool  # known to lose, so never drawn at random

    def board(self, rules: Rules) -> Board:
        return played(Board(rules=rules), *self.moves)

    def fits(self, rules: Rules) -> bool:
        try:
            self.board(rules)
        except IllegalMoveError:
            return False
        return True


@cache
def ballots() -> dict[int, Ballot]:
    with (Path(__file__).parent / "data" / "three-move-ballots.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = (Ballot(int(r["acf_number"]), tuple(r["moves"].split()), r["status"] == "barred") for r in rows)
    return {ballot.number: ballot for ballot in found}


@cache
def fair_ballots(rules: Rules) -> list[Ballot]:
    """Those to draw from: not barred, and not declining a take that a house rule forces."""
    return [ballot for ballot in ballots().values() if not ballot.barred and ballot.fits(rules)]
