"""Everything that one run of the search is given."""

from dataclasses import dataclass

from crownhead.engine.results import Limit, Listener
from crownhead.engine.timeman import SearchControl
from crownhead.rules.board import Board
from crownhead.rules.values import Move
from crownhead.tables.files import Tablebase

NO_TABLES = Tablebase()


@dataclass(frozen=True, kw_only=True)
class Request:
    """Find the best few `lines` that begin with any of `moves`."""

    board: Board
    moves: list[Move]
    lines: int
    limit: Limit  # for depth and nodes; its time has been given to `control`
    control: SearchControl
    tablebase: Tablebase
    listener: Listener | None
    time_share: float = 1  # less than 1 when another run must follow within the same time limit
