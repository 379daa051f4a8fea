"""The tables that exist, and the order in which they can be built."""

from itertools import product
from math import comb
from typing import NamedTuple

from crownhead.rules.values import Color, Position

MAX_PIECES = 8


class Material(NamedTuple):
    """What each side has, from the side to move. It names one table."""

    own_men: int
    own_kings: int
    enemy_men: int
    enemy_kings: int

    @classmethod
    def of(cls, position: Position) -> "Material":
        red, white, kings, turn = position
        sides = (red, white) if turn is Color.RED else (white, red)
        return cls(*((side & kind).bit_count() for side in sides for kind in (~kings, kings)))

    @property
    def reply(self) -> "Material":
        """The same pieces with the other side to move."""
        return Material(self.enemy_men, self.enemy_kings, self.own_men, self.own_kings)

    @property
    def men(self) -> int:
        return self.own_men + self.enemy_men

    @property
    def slot(self) -> int:
        return sum(count << 3 * place for place, count in enumerate(self))

    @property
    def king_placings(self) -> int:
        free = 32 - self.men
        return comb(free, self.own_kings) * comb(free - self.own_kings, self.enemy_kings)

    @property
    def entries(self) -> int:
        """The length of the table. A few entries, where two men would share a square, go unused."""
        return comb(28, self.own_men) * comb(28, self.enemy_men) * self.king_placings

    @property
    def sides(self) -> tuple["Material", ...]:
        """The tables of a pair: this one and its reply, unless they are the same."""
        return (self,) if self == self.reply else (self, self.reply)

    @property
    def pair_entries(self) -> int:
        return sum(side.entries for side in self.sides)

    @property
    def name(self) -> str:
        return "{}m{}k-{}m{}k".format(*self)


def materials(pieces: int) -> list[Material]:
    """Every table of up to so many pieces. Each depends only on earlier ones, itself and its reply."""
    every = (Material(*counts) for counts in product(range(pieces), repeat=4) if sum(counts) <= pieces)
    both_sides = (m for m in every if m.own_men + m.own_kings and m.enemy_men + m.enemy_kings)
    return sorted(both_sides, key=stage)


def stage(material: Material) -> tuple[int, int]:
    """A take or a crowning always leads to an earlier stage."""
    return sum(material), material.men
