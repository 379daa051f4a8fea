"""Running a list of pure tasks on local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from crownhead.errors import CrownheadError

Task = TypeVar("Task")
Result = TypeVar("Result")

_IN_FLIGHT = 256


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def workers(jobs: int, cluster: str | None = None) -> Iterator[Executor]:
    if cluster is None:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise CrownheadError("--cluster needs Dask: install Crownhead with its 'cluster' extra") from None
    try:
        client = Client(cluster, timeout=10)
    except (OSError, ValueError) as error:
        raise CrownheadError(f"cannot reach a Dask scheduler at {cluster}: {error}") from None
    with client:
        yield client.get_executor(pure=False)


def results(
    executor: Executor, function: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[tuple[Task, Result]]:
    """Each task with its result, exactly once, as they finish. Stopping early cancels the rest."""
    waiting = iter(tasks)
    running: dict[Future[Result], Task] = {}
    try:
        while True:
            running |= {executor.submit(function, task): task for task in islice(waiting, _IN_FLIGHT - len(running))}
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenExecutor:
        raise CrownheadError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        for future in running:
            future.cancel()
