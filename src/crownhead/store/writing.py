"""The one thread that writes. Whatever has queued up behind a commit shares the next, and so its flush."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

Answer = TypeVar("Answer")


@contextmanager
def transaction(db: Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    done: Future[Any]


class Writer:
    def __init__(self, db: Connection) -> None:
        self._db, self._thread = db, ThreadPoolExecutor(1)
        self._waiting: deque[_Job] = deque()

    def submit(self, work: Callable[[Connection], Answer]) -> Future[Answer]:
        """Have some work done whole or not at all. It may be run twice, so it must change only the database."""
        job = _Job(work, Future())
        self._waiting.append(job)
        self._thread.submit(self._write_all_waiting)
        return job.done

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    def _write_all_waiting(self) -> None:
        waiting = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if jobs := [job for job in waiting if job.done.set_running_or_notify_cancel()]:
            self._write(jobs)

    def _write(self, jobs: list[_Job]) -> None:
        try:
            with transaction(self._db):
                answers = [job.work(self._db) for job in jobs]
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].done.set_exception(error)
                return
            for job in jobs:  # one's fault must not undo the others
                self._write([job])
        else:
            for job, answer in zip(jobs, answers, strict=True):
                job.done.set_result(answer)
