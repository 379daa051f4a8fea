import json
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import COMMAND, eventually, run

from crownhead import Board, CrownheadError, Rules, pdn
from crownhead.engine import Limit
from crownhead.engine.network import WIDTH
from crownhead.engine.searcher import Searcher, Style
from crownhead.kernels.position import to_flags, to_pos
from crownhead.lab import training
from crownhead.lab.jobs import results, workers
from crownhead.lab.learning import EXAMPLE, MODEL, add_slopes
from crownhead.lab.model import Model, examples_from, write_network
from crownhead.lab.scoring import Sample, elo
from crownhead.lab.selfplay import Batch, play_batch
from crownhead.rules.board import played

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


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two worker processes, on loopback."""
    address_file = tmp_path / "scheduler.json"
    common = [
        "--host",
        "127.0.0.1",
        "--scheduler-file",
        address_file,
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]

    def start(role, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *common, *flags]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=tmp_path)

    processes = [
        start("scheduler", "--port", "0"),
        *(start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)),
    ]
    try:
        eventually(lambda: address_file.exists() and address_file.read_text().rstrip().endswith("}"))
        yield json.loads(address_file.read_text())["address"], processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_no_arena_game_is_lost_or_doubled_when_a_worker_dies(cluster, tmp_path):
    (address, worker), out = cluster, tmp_path / "a.pdn"
    command = [*COMMAND, "arena", "easy", "random", "--games", "80", "--cluster", address, "--out", out, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as match:
        eventually(lambda: out.exists() and out.read_text().count("[Round") >= 10, 120)
        worker.kill()
        assert out.read_text().count("[Round") < 80
        assert json.loads(match.stdout.read())["games"] == 80
    assert rounds(out) == list(range(1, 81))


def test_no_self_play_is_lost_or_doubled_when_a_worker_dies(cluster):
    (address, worker), found = cluster, {}
    batches = [Batch(Rules(), None, 3000, 100, seed) for seed in range(12)]
    expected = {batch.seed: play_batch(batch).tobytes() for batch in batches}
    with workers(2, address) as executor:
        for batch, samples in results(executor, play_batch, batches):
            assert batch.seed not in found
            found[batch.seed] = samples.tobytes()
            worker.kill()
    assert found == expected


@pytest.fixture(scope="module")
def examples():
    return examples_from(play_batch(Batch(Rules(), None, 3000, 50, 1)), 0.7)


def test_the_gradient_matches_finite_differences(examples):
    model, slopes, some = Model(), np.zeros(1, MODEL), examples[::40].copy()
    add_slopes(model.layers, slopes[0], some, to_flags(Rules()), np.zeros(WIDTH, np.float32))

    def loss():
        return ((np.tanh(model.outputs(some, Rules()).astype(float)) - some["target"]) ** 2).sum() / 2

    for name in MODEL.names:
        at, weights = abs(slopes[0][name]).argmax(), model.layers[name].reshape(-1)
        weights[at] += 0.001
        above = loss()
        weights[at] -= 0.002
        assert (above - loss()) / 0.002 == pytest.approx(slopes[0][name].flat[at], rel=0.1), name
        weights[at] += 0.001


def test_the_engines_integer_network_agrees_with_the_trainers_floats(examples, tmp_path):
    model = Model()
    model.fit(examples, Rules(), visits=300_000, rate=0.003, seed=0)
    write_network(model.network(1.0), tmp_path / "net.npz")
    searcher = Searcher(Style(network=tmp_path / "net.npz", tables=False, hash_lines=16))
    for board in (Board(), Board("W:W21,22,K30:B1,2,5,K4")):
        for move in board.legal_moves[:3]:
            example = np.zeros(1, EXAMPLE)
            example["own"], example["enemy"], example["kings"], example["turn"] = to_pos(played(board, move).position)
            score = searcher.search(board, Limit(depth=1), among=[move]).score
            assert -score == pytest.approx(100 * model.outputs(example, Rules())[0], abs=4)


def test_training_resumes_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "BATCH_POSITIONS", 1500)
    run_ = training.Training(tmp_path, Rules(), [training.Round(2, 30, 2, 3, 0.003)] * 2, None)
    with ThreadPoolExecutor(1) as executor:
        network = run_.run(executor, lambda *_: None)
        weights, kept = (network.with_suffix(".npy").read_bytes(), (run_.folder / "games-01-0000.npy").stat().st_ino)
        network.unlink()
        (run_.folder / "games-01-0001.npy").unlink()
        assert run_.run(executor, lambda *_: None).with_suffix(".npy").read_bytes() == weights
    assert (run_.folder / "games-01-0000.npy").stat().st_ino == kept
