import sys
from pathlib import Path

import draughts
import pytest
from draughts.engine import HubEngine, Limit
from helpers import run

from crownhead import Board, Rules
from crownhead.hub.dialect import read_position, write_move, write_position


def test_a_hub_position_is_turned_round_with_the_colours_swapped():
    board, text = Board("B:W18,K26:B14,K2"), "WeeeeeeBeeeeeeebeeeweeeeeeeeeeeWe"
    assert (write_position(board), write_move(board.legal_moves[0])) == (text, "14x30x18x26")
    assert read_position(text, Rules()).position == board.position


def test_hub_follows_house_rules_and_survives_nonsense():
    position = write_position(Board("B:W14:B18"))
    script = "hub\ninit\nfly\npos pos=x\nlevel depth=x\nset-param name=men-jump-back value=true\n"
    script += f"pos pos={position}\nlevel depth=3\ngo think\ngo analyze\nstop\n"
    done = run("hub", input=script)
    said = [line for line in done.stdout.splitlines() if not line.startswith(("info", "param", "id"))]
    assert [line.split()[0] for line in said] == ["wait", "ready", "error", "error", "error", "done", "done"]
    assert (said[-2:], done.stderr) == (["done move=18x9x14"] * 2, "")


@pytest.mark.parametrize("fen", ["startpos", "W:W18,23,27,K30:B6,10,11,K20"])
def test_pydraughts_can_play_a_whole_game_against_it(fen):
    engine, board = (
        HubEngine([str(Path(sys.executable).with_name("crownhead")), "hub"]),
        draughts.Board("english", fen),
    )
    try:
        engine.init()
        ours = board.turn
        while not board.is_over():
            board.push(engine.play(board, Limit(depth=6), False).move if board.turn == ours else board.legal_moves()[0])
        assert board.winner() == ours
    finally:
        engine.kill_process()
