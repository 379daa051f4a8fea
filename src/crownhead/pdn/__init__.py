"""Games in Portable Draughts Notation: reads what really circulates, writes strict PDN 3.0."""

from crownhead.pdn.files import parse, read, write
from crownhead.pdn.game import Fault, Game, Step

__all__ = ["Fault", "Game", "Step", "parse", "read", "write"]
