"""The recipe for the shipped networks: rounds of self-play and learning, resumable at every step."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crownhead.engine.eval.network import read_network
from crownhead.folders import replacing
from crownhead.kernels.flags import to_flags
from crownhead.lab.jobs import results
from crownhead.lab.model import Model, examples_from, write_network
from crownhead.lab.selfplay import Batch, play_batch
from crownhead.rules.values import STANDARD, Rules, rules_name

BATCH_POSITIONS = 100_000


class Round(NamedTuple):
    batches: int
    nodes: int  # searched for each move
    window: int  # how many rounds' games to learn from, this one included
    epochs: int
    rate: float
    td_lambda: float = 0.7  # the weight of later positions in a target, against the position's own search


STANDARD_ROUNDS = (
    Round(3, 150, 1, 10, 0.004),
    Round(5, 150, 1, 10, 0.003),
    Round(10, 150, 1, 10, 0.003),
    Round(20, 200, 2, 10, 0.003),
    Round(30, 300, 2, 10, 0.003),
    Round(50, 400, 2, 14, 0.003),
    Round(50, 500, 3, 16, 0.003, 0.9),
    Round(70, 600, 1, 12, 0.002, 0.9),
    Round(120, 700, 1, 12, 0.002, 0.9),
    Round(120, 700, 2, 10, 0.002, 0.9),
    Round(90, 700, 2, 10, 0.0015, 0.93),
)
HOUSE_RULES_BRANCH_AFTER = 6
HOUSE_ROUNDS = (Round(3, 150, 1, 6, 0.002), Round(5, 150, 1, 8, 0.002), Round(9, 200, 2, 10, 0.002, 0.8))

Progress = Callable[[str, int, int], None]


def _save(array: NDArray[Any], path: Path) -> None:
    with replacing(path) as file:
        np.save(file, array)


class Training:
    """One rule set's run, in its own folder. Each finished batch and round is a file, and is never redone."""

    def __init__(self, folder: Path, rules: Rules, rounds: Sequence[Round], parent: "Training | None") -> None:
        self.folder, self.rules, self.rounds, self.parent = folder / rules_name(rules), rules, rounds, parent

    def run(self, executor: Executor, progress: Progress) -> Path:
        """Finish whatever is left to do, and return the final network's file."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for number in range(len(self.rounds)):
            if not self._network_file(number).exists():
                self._play(number, executor, progress)
                progress(f"{self._title(number)}: learning", 0, 1)
                self._learn(number)
        return self._network_file(len(self.rounds) - 1)

    def _title(self, number: int) -> str:
        return f"{rules_name(self.rules)}, round {number + 1} of {len(self.rounds)}"

    def _network_file(self, number: int) -> Path:
        return self.folder / f"network-{number:02}.npz"

    def _batch_files(self, number: int) -> list[Path]:
        return [self.folder / f"games-{number:02}-{n:04}.npy" for n in range(self.rounds[number].batches)]

    def _before(self, number: int) -> Path | None:
        """The network that a round starts from. Its unrounded weights lie beside it."""
        if number:
            return self._network_file(number - 1)
        return self.parent._before(len(self.parent.rounds)) if self.parent else None

    def _play(self, number: int, executor: Executor, progress: Progress) -> None:
        before = self._before(number)
        network = read_network(before) if before else None
        first_seed = (to_flags(self.rules) * 100 + number) * 10_000
        files = dict(enumerate(self._batch_files(number), first_seed))
        nodes = self.rounds[number].nodes
        batches = [
            Batch(self.rules, network, BATCH_POSITIONS, nodes, seed) for seed in files if not files[seed].exists()
        ]
        finished = results(executor, play_batch, batches)
        for done, (batch, samples) in enumerate(finished, len(files) - len(batches) + 1):
            _save(samples, files[batch.seed])
            progress(f"{self._title(number)}: self-play", done, len(files))

    def _learn(self, number: int) -> None:
        plan, before = self.rounds[number], self._before(number)
        model = Model(np.load(before.with_suffix(".npy")) if before else None)
        recent = range(max(0, number - plan.window + 1), number + 1)
        examples = np.concatenate(
            [examples_from(np.load(f), plan.td_lambda) for n in recent for f in self._batch_files(n)]
        )
        model.fit(examples, self.rules, visits=plan.epochs * len(examples), rate=plan.rate, seed=number)
        _save(model.weights, self._network_file(number).with_suffix(".npy"))
        write_network(model.network(model.man_value(examples, self.rules)), self._network_file(number))


def plan(folder: Path, rules: Rules) -> list[Training]:
    """The runs that lead to a rule set's network, in order. House rules start from the standard game's."""
    if rules == STANDARD:
        return [Training(folder, STANDARD, STANDARD_ROUNDS, None)]
    trunk = Training(folder, STANDARD, STANDARD_ROUNDS[:HOUSE_RULES_BRANCH_AFTER], None)
    return [trunk, Training(folder, rules, HOUSE_ROUNDS, trunk)]
