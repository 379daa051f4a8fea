import json
import re
import sys
from pathlib import Path

import draughts
import pytest
from draughts.engine import HubEngine, Limit
from helpers import run

from crownhead import Board, Rules, pdn
from crownhead.hub.dialect import read_position, write_move, write_position

ROOT = Path(__file__).parent.parent


def test_perft_prints_the_count_alone():
    assert run("perft", 5, "--optional-take", "--men-jump-back").stdout == "23597\n"


def test_analyse_gives_the_move_score_and_line():
    found = json.loads(run("analyse", "--fen", "B:W18,K26:B14,K2", "--time", 0.1, "--json").stdout)
    assert (found["move"], found["line"], found["proven"], found["score"] > 10_000) == (
        "14x23x30",
        ["14x23x30"],
        "win",
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("perft 2 --fen B:W1:B1", 1, "used twice"),
        ("analyse --fen W:W:B5", 1, "no legal move"),
        ("serve --public-url club", 1, "--public-url"),
        ("perft deep", 2, "depth"),
        ("analyse --time nan", 2, "seconds"),
        ("tables build --pieces 1", 2, "--pieces"),
        ("fly", 2, "No such command"),
    ],
)
def test_faulty_input_exits_1_and_wrong_usage_2(arguments, code, cause):
    done = run(*arguments.split())
    assert (done.returncode, cause in done.stderr, done.stdout) == (code, True, "")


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


def test_review_marks_a_blunder_and_gives_its_reason(tmp_path):
    (tmp_path / "a.pdn").write_text('[FEN "W:W22,27,28,29:B6,10,14,15"]\n27-23 {Hm.} 15-18 22x15 10x26 *\n1. 11-18 *')
    done = run("review", tmp_path / "a.pdn")
    game, faulty = pdn.parse(done.stdout)
    assert [step.marks for step in game.steps] == [("??",), (), (), ()]
    assert game.steps[0].comment.startswith(
        "Hm. Red can give the piece on 15 away. White must take, and then Red takes two."
    )
    assert (done.returncode, bool(faulty.errors), "game 2" in done.stderr) == (1, True, True)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_in_the_docs_run_and_print_what_they_say(page, tmp_path, monkeypatch, no_tables):
    import doctest

    monkeypatch.chdir(tmp_path)
    text = re.sub("(?m)^```.*$", "", (ROOT / page).read_text(encoding="utf-8"))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
