"""Everything that is true of a match at one moment. Nothing here is ever changed in place."""

from dataclasses import dataclass
from enum import StrEnum

from crownhead import pdn
from crownhead.pdn.game import RESULTS
from crownhead.play.settings import Mode, Settings
from crownhead.rules.board import Board
from crownhead.rules.values import Color

SEATS = (0, 1)
BALLOT_PLIES = 3


class Request(StrEnum):
    """What one seat can ask of the other."""

    DRAW = "draw"
    TAKE_BACK = "take-back"
    NEXT_GAME = "next-game"


@dataclass(frozen=True)
class Offer:
    request: Request
    seat: int


@dataclass(frozen=True)
class Seat:
    """A bot, a person known by their device, or (neither) a place kept for a friend."""

    name: str = ""
    owner: str | None = None
    bot: bool = False


@dataclass(frozen=True)
class Ending:
    """`reason` is one of the rules' own, or "resigned", "agreed" or "time"."""

    winner: Color | None
    reason: str


@dataclass(frozen=True)
class Game:
    number: int
    board: Board
    ending: Ending | None = None
    clocks: tuple[float, float] | None = None  # each seat's seconds, as they stood when the turn began


@dataclass(frozen=True)
class Talk:
    """What has been said across the table in this game."""

    offer: Offer | None = None
    declined: Request | None = None  # the answer to the last offer, until the next move
    draw_offered_at: int | None = None  # the ply of the bot's last offer
    help_allowed: tuple[bool, bool] = (False, False)


@dataclass(frozen=True, kw_only=True)
class Match:
    id: str
    owner: str
    settings: Settings
    seed: int
    seats: tuple[Seat, Seat]
    game: Game
    revision: int = 1
    earlier_points: tuple[float, float] = (0, 0)
    talk: Talk = Talk()
    closed: bool = False
    turn_began: float = 0  # by the server's clock; not stored, so time while it is down is not charged

    def color_of(self, seat: int) -> Color:
        return self.settings.color_of(seat, self.game.number)

    def seat_of(self, color: Color) -> int:
        return int(self.color_of(0) is not color)

    def seats_of(self, owner: str) -> list[int]:
        return [seat for seat in SEATS if self.seats[seat].owner == owner]

    @property
    def to_move(self) -> int:
        return self.seat_of(self.game.board.turn)

    @property
    def awaits_friend(self) -> bool:
        return self.settings.mode is Mode.INVITE and self.seats[1].owner is None

    @property
    def in_play(self) -> bool:
        return not (self.game.ending or self.closed or self.awaits_friend)

    @property
    def own_plies(self) -> int:
        """The plies that the players chose themselves."""
        return len(self.game.board.moves) - (0 if self.settings.ballot is None else BALLOT_PLIES)

    @property
    def points(self) -> tuple[float, float]:
        ending, (first, second) = self.game.ending, self.earlier_points
        if ending is None:
            return first, second
        won = 0.5 if ending.winner is None else float(ending.winner is self.color_of(0))
        return first + won, second + 1 - won

    @property
    def is_over(self) -> bool:
        """Whether one side cannot be caught, or the games have run out. A ballot is always played both ways."""
        games, (first, second) = self.settings.games, self.points
        if games is None or not self.game.ending or (self.settings.ballot is not None and self.game.number % 2):
            return False
        return self.game.number >= games or abs(first - second) > games - self.game.number

    @property
    def help_is_off(self) -> bool:
        return self.settings.mode is Mode.INVITE and self.in_play and not all(self.talk.help_allowed)

    @property
    def flag_falls(self) -> float | None:
        """When the side to move runs out of time, if its clock is running. Clocks start with the first move."""
        if self.game.clocks and self.in_play and self.own_plies:
            return self.turn_began + self.game.clocks[self.to_move]
        return None

    def clocks_at(self, now: float) -> tuple[float, float] | None:
        if self.flag_falls is None or self.game.clocks is None:
            return self.game.clocks
        left = max(0, self.flag_falls - now)
        return (left, self.game.clocks[1]) if self.to_move == 0 else (self.game.clocks[0], left)

    def plies_back(self, seat: int) -> int:
        """How far a take-back goes: to the seat's own last turn, or one move on a shared device. 0 if it cannot."""
        plies = 2 if self.to_move == seat and self.settings.mode is not Mode.TWO_PLAYERS else 1
        ending = self.game.ending
        final = ending and (self.settings.mode is Mode.INVITE or ending.reason in ("resigned", "agreed", "time"))
        return plies if plies <= self.own_plies and not final else 0

    def name_of(self, seat: int) -> str:
        return f"{self.settings.level.title()} bot" if self.seats[seat].bot else self.seats[seat].name

    def record(self) -> pdn.Game:
        """The current game as PDN."""
        ending = self.game.ending
        tags = {"Event": "Crownhead game", "Round": str(self.game.number)}
        for tag, color in (("Black", Color.RED), ("White", Color.WHITE)):
            tags[tag] = self.name_of(self.seat_of(color)) or color.title()
        tags |= {"Result": RESULTS[ending.winner], "Termination": ending.reason} if ending else {"Result": "*"}
        return pdn.Game.from_board(self.game.board, tags=tags)
