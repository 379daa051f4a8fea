import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, eventually, run

from crownhead import CrownheadError, pdn
from crownhead.lab.jobs import results, workers
from crownhead.lab.scoring import Sample, elo

HERE = Path(__file__).parent


def arena(*arguments):
    done = run("arena", *arguments, "--json", "--jobs", 1, cwd=HERE)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rounds(path):
    return sorted(int(game.tags["Round"]) for game in pdn.read(path))


def test_scores_become_ratings_intervals_and_verdicts():
    sample = Sample([0.5, 0.75] * 100)
    assert (elo(0.5), round(elo(0.75)), elo(1)) == (0, 191, math.inf)
    assert sample.interval == pytest.approx((0.6075, 0.6425), abs=0.001)
    assert (sample.accepted(0, 20), Sample([0.25, 0.5] * 100).accepted(0, 20), Sample([0.5]).accepted(0, 20)) == (
        20,
        0,
        None,
    )


def test_a_match_pairs_its_openings_and_resumes_after_a_torn_write(tmp_path):
    out = tmp_path / "match.pdn"
    terms = ("hard", "sample_players:First", "--out", out, "--long-kings", "--games", 4)
    report, games = arena(*terms), list(pdn.read(out))
    assert (report["games"], report["wins"]) == (4, 4)
    assert [game.tags["Black"] for game in games] == ["hard", "sample_players:First"] * 2
    assert games[0].moves[:3] == games[1].moves[:3] != games[2].moves[:3]
    assert all(game.end().outcome() and game.end().rules.long_kings for game in games)
    os.truncate(out, out.stat().st_size - 40)
    assert (arena(*terms)["wins"], rounds(out)) == (4, [1, 2, 3, 4])
    other = run("arena", "easy", "random", "--out", out)
    assert (other.returncode, "other terms" in other.stderr, rounds(out)) == (1, True, [1, 2, 3, 4])


@pytest.mark.parametrize(("player", "cause"), [("Cheat", "illegal"), ("Crash", "out of ideas"), ("Hang", "hung")])
def test_a_player_that_cheats_crashes_or_hangs_forfeits(player, cause, tmp_path):
    report = arena("random", f"sample_players:{player}", "--games", 2, "--patience", 1, "--out", tmp_path / "a.pdn")
    assert [cause in forfeit["cause"] for forfeit in report["players"][1]["forfeits"]] == [True, True]
    assert report["wins"] == 2


def test_a_sequential_test_stops_early_against_our_own_hub_engine(tmp_path):
    hub = f"hub:'{sys.executable}' -m crownhead hub"
    report = arena(
        hub, "random", "--depth", 4, "--games", 200, "--sprt", 0, 100, "--men-jump-back", "--out", tmp_path / "a.pdn"
    )
    assert (report["sprt"]["accepted"], report["games"] < 40, report["losses"]) == (100, True, 0)


def test_a_killed_local_worker_is_a_plain_error():
    with workers(1) as executor, pytest.raises(CrownheadError, match="worker process was killed"):
        list(results(executor, os._exit, [1]))


def test_an_unknown_player_is_named():
    for name, cause in (("grandmaster", "no player"), ("nowhere:Bot", "No module named")):
        done = run("arena", name, "easy")
        assert (done.returncode, cause in done.stderr) == (1, True)


def test_no_arena_game_is_lost_or_doubled_when_a_worker_dies(cluster, tmp_path):
    (address, worker), out = cluster, tmp_path / "a.pdn"
    command = [*COMMAND, "arena", "easy", "random", "--games", "80", "--cluster", address, "--out", out, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as match:
        eventually(lambda: out.exists() and out.read_text().count("[Round") >= 10, 120)
        worker.kill()
        assert out.read_text().count("[Round") < 80
        assert json.loads(match.stdout.read())["games"] == 80
    assert rounds(out) == list(range(1, 81))
