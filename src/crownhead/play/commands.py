"""The only way that a match changes: `apply(match, command, now)` gives the next one, or refuses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from crownhead.errors import CrownheadError
from crownhead.play.settings import Mode, Settings
from crownhead.play.state import SEATS, Ending, Game, Match, Offer, Request, Seat, Talk
from crownhead.rules.board import Board, played


class Action(StrEnum):
    MOVE = "move"
    TAKE_BACK = "take-back"
    DRAW = "draw"
    NEXT_GAME = "next-game"
    ACCEPT = "accept"
    DECLINE = "decline"
    RESIGN = "resign"
    ALLOW_HELP = "allow-help"
    JOIN = "join"
    LEAVE = "leave"
    FLAG = "flag"


@dataclass(frozen=True, kw_only=True)
class Command:
    """`revision` is that of the match as its sender last saw it, so that nothing can be done twice."""

    action: Action
    revision: int
    sender: str | None  # a device; None for the server, which speaks for the bots and the clock
    move: str = ""
    name: str = ""
    offers_draw: bool = False


class RefusedError(CrownheadError):
    """A command does not fit the match as it stands."""


class StaleError(RefusedError):
    """A command answers a revision that has passed."""


class NotYoursError(RefusedError):
    """The sender does not hold the seat that a command needs."""


def _new_game(settings: Settings, number: int, seed: int) -> Game:
    board = settings.opening(number, seed)
    clocks = (60.0 * settings.minutes,) * 2 if settings.minutes else None
    return Game(number, board, _ending_of(board), clocks)


def _ending_of(board: Board) -> Ending | None:
    outcome = board.outcome()
    return Ending(outcome.winner, outcome.reason.value) if outcome else None


def new_match(match_id: str, owner: str, name: str, settings: Settings, seed: int) -> Match:
    settings.check()
    person, bot = Seat(name, owner), Seat(bot=True)
    seats = {
        Mode.PLAY: (person, bot),
        Mode.WATCH: (bot, bot),
        Mode.TWO_PLAYERS: (Seat("Player 1", owner), Seat("Player 2", owner)),
        Mode.INVITE: (person, Seat()),
    }[settings.mode]
    return Match(id=match_id, owner=owner, settings=settings, seed=seed, seats=seats, game=_new_game(settings, 1, seed))


def apply(match: Match, command: Command, now: float) -> Match:
    if command.action is not Action.JOIN and command.sender not in (None, match.owner, match.seats[1].owner):
        raise NotYoursError("You are watching this game; only its players can do that.")
    if match.closed:
        raise RefusedError("This match has been left.")
    if command.revision != match.revision:
        raise StaleError("The game has moved on since that was sent.")
    # The running clock is charged up to now, so that no command has to think about it.
    timed = _with_game(match, clocks=match.clocks_at(now))
    if match.flag_falls is not None and now >= match.flag_falls:
        changed = _ended(timed, Ending(match.game.board.turn.opponent, "time"))
    else:
        changed = _HANDLERS[command.action](timed, command)
    return replace(changed, revision=match.revision + 1, turn_began=now)


def _with_game(match: Match, **changes: object) -> Match:
    return replace(match, game=replace(match.game, **changes))  # type: ignore[arg-type]


def _with_talk(match: Match, **changes: object) -> Match:
    return replace(match, talk=replace(match.talk, **changes))  # type: ignore[arg-type]


def _ended(match: Match, ending: Ending) -> Match:
    return _with_talk(_with_game(match, ending=ending), offer=None, declined=None)


def _seat(match: Match, command: Command) -> int:
    """The seat that a command speaks for. Whoever holds both speaks for the side to move."""
    held = (
        [seat for seat in SEATS if match.seats[seat].bot] if command.sender is None else match.seats_of(command.sender)
    )
    if not held:
        raise NotYoursError("You are watching this game; only its players can do that.")
    return match.to_move if match.to_move in held else held[0]


def _seat_in_play(match: Match, command: Command) -> int:
    seat = _seat(match, command)
    if not match.in_play:
        raise RefusedError("Nobody has joined yet." if match.awaits_friend else "This game is over.")
    return seat


def _move(match: Match, command: Command) -> Match:
    seat = _seat_in_play(match, command)
    if seat != match.to_move:
        raise NotYoursError("It is not your turn.")
    board, clocks = played(match.game.board, command.move), match.game.clocks
    if clocks:
        clocks = (clocks[0] + match.settings.increment * (seat == 0), clocks[1] + match.settings.increment * seat)
    moved = _with_game(match, board=board, ending=_ending_of(board), clocks=clocks)
    if command.offers_draw and moved.in_play:
        return _with_talk(moved, offer=Offer(Request.DRAW, seat), draw_offered_at=len(board.moves))
    # An offer of a draw stands until the other side has moved; a request to take back lapses at once.
    stands = moved.in_play and match.talk.offer == Offer(Request.DRAW, seat)
    declined = match.talk.declined if match.seats[seat].bot else None
    return _with_talk(moved, offer=match.talk.offer if stands else None, declined=declined)


def _grant(match: Match, offer: Offer) -> Match:
    match = _with_talk(match, offer=None, declined=None)
    if offer.request is Request.DRAW:
        return _ended(match, Ending(None, "agreed"))
    if offer.request is Request.NEXT_GAME:
        game = _new_game(match.settings, match.game.number + 1, match.seed)
        return replace(match, game=game, earlier_points=match.points, talk=Talk())
    board = match.game.board.copy()
    for _ in range(match.plies_back(offer.seat)):
        board.pop()
    return _with_game(match, board=board, ending=None)


def _ask(match: Match, offer: Offer) -> Match:
    """Grant a request at once, unless another person, or the bot, must agree to it."""
    needs_consent = match.settings.mode is Mode.INVITE or offer.request is Request.DRAW
    mutual = match.talk.offer == Offer(offer.request, 1 - offer.seat) and offer.request is not Request.TAKE_BACK
    if mutual or not needs_consent:
        return _grant(match, offer)
    if match.talk.offer == offer:
        raise RefusedError("You have asked already.")
    return _with_talk(match, offer=offer, declined=None)


def _take_back(match: Match, command: Command) -> Match:
    seat = _seat(match, command)
    if not match.plies_back(seat):
        raise RefusedError("There is no move of yours to take back.")
    return _ask(match, Offer(Request.TAKE_BACK, seat))


def _draw(match: Match, command: Command) -> Match:
    return _ask(match, Offer(Request.DRAW, _seat_in_play(match, command)))


def _next_game(match: Match, command: Command) -> Match:
    if not match.game.ending or match.is_over:
        raise RefusedError("The match is over." if match.is_over else "This game is not over yet.")
    seat = 0 if match.settings.mode is Mode.WATCH else _seat(match, command)
    return _ask(match, Offer(Request.NEXT_GAME, seat))


def _answer(match: Match, command: Command) -> Match:
    offer = match.talk.offer
    if offer is None:
        raise RefusedError("There is no offer to answer.")
    if match.seats[1 - offer.seat].owner != command.sender:
        raise NotYoursError("That is for the other player to answer.")
    if command.action is Action.ACCEPT:
        return _grant(match, offer)
    return _with_talk(match, offer=None, declined=None if match.seats[offer.seat].bot else offer.request)


def _resign(match: Match, command: Command) -> Match:
    return _ended(match, Ending(match.color_of(1 - _seat_in_play(match, command)), "resigned"))


def _allow_help(match: Match, command: Command) -> Match:
    seat = _seat_in_play(match, command)
    return _with_talk(match, help_allowed=tuple(yes or at == seat for at, yes in enumerate(match.talk.help_allowed)))


def _join(match: Match, command: Command) -> Match:
    if command.sender == match.owner:
        raise RefusedError("This is your own invitation. Open it on the other player's device.")
    if not match.awaits_friend:
        raise RefusedError("Both seats are taken.")
    return replace(match, seats=(match.seats[0], Seat(command.name, command.sender)))


def _leave(match: Match, command: Command) -> Match:
    """Walking out on a friend loses the game. Any other game is just left unfinished."""
    if match.settings.mode is Mode.INVITE and match.in_play and match.own_plies:
        match = _resign(match, command)
    return replace(match, closed=True)


def _flag(match: Match, command: Command) -> Match:
    raise RefusedError("There is time left.")


_HANDLERS: dict[Action, Callable[[Match, Command], Match]] = {
    Action.MOVE: _move,
    Action.TAKE_BACK: _take_back,
    Action.DRAW: _draw,
    Action.NEXT_GAME: _next_game,
    Action.ACCEPT: _answer,
    Action.DECLINE: _answer,
    Action.RESIGN: _resign,
    Action.ALLOW_HELP: _allow_help,
    Action.JOIN: _join,
    Action.LEAVE: _leave,
    Action.FLAG: _flag,
}


def bot_duty(match: Match) -> Action | None:
    """What a bot owes the match: a MOVE, or an answer to a DRAW. Read from the state, it survives a restart."""
    offer = match.talk.offer
    if not match.in_play:
        return None
    if offer and match.seats[1 - offer.seat].bot:
        return Action.DRAW
    return Action.MOVE if match.seats[match.to_move].bot else None
