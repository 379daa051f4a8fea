"""The state machine, with no server."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crownhead import Color, CrownheadError, IllegalMoveError, Rules
from crownhead.ballots import ballots, fair_ballots
from crownhead.play.commands import Action, Command, NotYoursError, RefusedError, StaleError, apply, bot_duty, new_match
from crownhead.play.settings import Mode, Settings
from crownhead.play.state import Ending


def begin(mode="play", **settings):
    match = new_match("id", "ann", "Ann", Settings(mode=Mode(mode), **settings), seed=1)
    return do(match, "bob", "join") if mode == "invite" else match


def do(match, sender, action, now=0, **details):
    return apply(match, Command(action=Action(action), revision=match.revision, sender=sender, **details), now)


def play(match, moves, now=0):
    for move in moves.split():
        match = do(match, match.seats[match.to_move].owner, "move", now, move=move)
    return match


def finish(match, result):
    """End a game between friends: "ann" or "bob" wins, or "draw"; then go on to the next if there is one."""
    if result == "draw":
        match = do(do(match, "ann", "draw"), "bob", "accept")
    else:
        match = do(match, {"ann": "bob", "bob": "ann"}[result], "resign")
    return match if match.is_over else do(do(match, "ann", "next-game"), "bob", "next-game")


def test_a_stale_repeated_illegal_or_foreign_command_is_refused():
    match = begin("invite")
    command = Command(action=Action.MOVE, revision=match.revision, sender="ann", move="11-15")
    with pytest.raises(StaleError):
        apply(apply(match, command, 0), command, 0)
    with pytest.raises(IllegalMoveError):
        do(match, "ann", "move", move="11-18")
    for sender in ("bob", "eve", None):
        with pytest.raises(NotYoursError):
            do(match, sender, "move", move="11-15")
    with pytest.raises(RefusedError, match="taken"):
        do(match, "eve", "join")


def test_against_the_bot_a_take_back_returns_to_the_players_own_turn():
    match = play(begin(), "11-15 23-19 8-11")
    assert bot_duty(match) is Action.MOVE
    assert len(do(match, "ann", "take-back").game.board.moves) == 2
    assert len(do(play(match, "22-17"), "ann", "take-back").game.board.moves) == 2
    with pytest.raises(RefusedError):
        do(play(begin(color=Color.WHITE), "11-15"), "ann", "take-back")


def test_between_friends_a_take_back_needs_consent_and_lapses():
    asked = do(play(begin("invite"), "11-15"), "ann", "take-back")
    assert len(asked.game.board.moves) == 1
    assert do(asked, "bob", "accept").game.board.moves == ()
    assert do(asked, "bob", "decline").talk.declined == "take-back"
    assert play(asked, "23-19").talk.offer is None
    with pytest.raises(NotYoursError):
        do(asked, "ann", "accept")


@pytest.mark.parametrize(
    ("best_of", "results", "points"),
    [
        (1, "draw", (0.5, 0.5)),
        (3, "ann ann", (2, 0)),
        (3, "ann draw bob", (1.5, 1.5)),
        (5, "bob bob draw draw", (1, 3)),
    ],
)
def test_a_match_ends_when_one_side_cannot_be_caught(best_of, results, points):
    match = begin("invite", best_of=best_of)
    for number, result in enumerate(results.split(), 1):
        assert (match.is_over, match.color_of(0)) == (False, Color.RED if number % 2 else Color.WHITE)
        match = finish(match, result)
    assert (match.is_over, match.points) == (True, points)


def test_a_ballot_is_played_once_with_each_colour_and_never_taken_back():
    match, openings = begin("invite", ballot=0), []
    with pytest.raises(RefusedError):
        do(match, "ann", "take-back")
    while not match.is_over:
        openings.append(match.game.board.moves)
        match = finish(match, "ann")
    assert len(openings) == 4
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert (len(ballots()), len(fair_ballots(Rules()))) == (174, 156)


def test_the_clock_starts_with_the_first_move_adds_its_increment_and_ends_the_game():
    match = play(play(begin("invite", minutes=1, increment=2), "11-15", now=500), "23-19", now=510)
    assert match.clocks_at(515) == (57, 52)
    with pytest.raises(RefusedError, match="time left"):
        do(match, None, "flag", now=571)
    late = play(match, "8-11", now=573)
    assert (late.game.ending, len(late.game.board.moves)) == (Ending(Color.WHITE, "time"), 2)


def test_a_head_start_stays_with_the_player_when_colours_swap():
    match = begin("invite", men_fewer=(3, 0))
    for _ in range(2):
        assert [len(match.game.board.pieces(match.color_of(seat))) for seat in (0, 1)] == [9, 12]
        match = finish(match, "draw")


def test_help_needs_both_friends_and_leaving_resigns():
    match = play(begin("invite"), "11-15")
    assert do(match, "ann", "allow-help").help_is_off
    assert not do(do(match, "ann", "allow-help"), "bob", "allow-help").help_is_off
    assert do(match, "bob", "leave").game.ending == Ending(Color.RED, "resigned")


@given(st.sampled_from(list(Mode)), st.data())
def test_any_commands_either_raise_our_errors_or_raise_the_revision(mode, data):
    match = begin(mode.value, fen="B:W18,K26,30:B9,K2", best_of=None, minutes=1)
    for now in range(0, 200, 5):
        move = data.draw(st.sampled_from([*map(str, match.game.board.legal_moves), "1-1"]))
        action = data.draw(st.sampled_from([action for action in Action if action != "leave"] + ["move"] * 5))
        fen = match.game.board.fen()
        try:
            changed = do(match, data.draw(st.sampled_from(["ann", "bob", None])), action, now, move=move)
        except CrownheadError:
            continue
        assert (changed.revision, match.game.board.fen()) == (match.revision + 1, fen)
        assert sum(changed.points) == changed.game.number - (changed.game.ending is None)
        match = changed
