"""Running a list of pure tasks on local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

from crownhead.errors import CrownheadError
from crownhead.hub.client import kill_engines
from crownhead.lab.cluster import cluster_executor

Task = TypeVar("Task")
Result = TypeVar("Result")

_IN_FLIGHT = 256
_MAX_JOBS = 61 if sys.platform == "win32" else 256  # Windows can wait on no more processes than that
_SECONDS_A_WAIT = 0.2  # on Windows, Ctrl-C is handled only between waits


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it closes the lifeline or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        kill_engines()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A process started in here inherits a blocked SIGINT, so Ctrl-C cannot catch it half started."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = threading.Event()
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _local_executor(jobs: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, _MAX_JOBS), context, _follow_parent, (theirs,))
    with theirs, ours:
        try:
            yield pool
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)  # closing the lifeline then ends the tasks under way
            raise
        pool.shutdown(cancel_futures=True)


def workers(jobs: int, cluster: str | None = None) -> AbstractContextManager[Executor]:
    return _local_executor(jobs) if cluster is None else cluster_executor(cluster)


def results(
    executor: Executor, function: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[tuple[Task, Result]]:
    """Each task with its result, exactly once, as they finish. Stopping early cancels the rest."""
    waiting = iter(tasks)
    running: dict[Future[Result], Task] = {}
    try:
        while True:
            for task in islice(waiting, _IN_FLIGHT - len(running)):
                with _ctrl_c_deferred():  # a local pool starts its processes as tasks come
                    running[executor.submit(function, task)] = task
            if not running:
                return
            for future in wait(running, _SECONDS_A_WAIT, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenExecutor:
        raise CrownheadError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        for future in running:
            future.cancel()
