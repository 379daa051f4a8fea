"""Importing a PDN file. Once the file has arrived, the import goes on whether or not anyone is listening."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack

from crownhead.errors import CrownheadError
from crownhead.pdn.files import read_binary
from crownhead.services import limits
from crownhead.services.background import BackgroundTasks
from crownhead.services.inputs import tidy_name
from crownhead.services.interfaces import Pool, Storage, Workers
from crownhead.services.library import LibraryService, write_batches
from crownhead.services.views.library import ImportReport
from crownhead.store import library

_FAULTS_SHOWN = 50
_SECONDS_BETWEEN_REPORTS, _TIME_LIMIT = 0.25, 4 * 3600


def _entries(data: bytes, owner: str, source: str, report: ImportReport) -> Iterator[tuple[library.Entry, int]]:
    """Each game that is worth keeping, with its plies. A faulty game is kept if any of its moves could be read."""
    read = 0
    for game in read_binary(io.BytesIO(data)):
        report.games += 1
        if game.errors:
            report.faulty += 1
            if len(report.errors) < _FAULTS_SHOWN:
                fault = game.errors[0]
                report.errors.append(f"Game {report.games}, line {fault.line}: {fault.message}.")
        if game.steps or not game.errors:
            entry = library.prepared(game, owner, source=source)
            read += len(entry.text)
            report.share = min(0.99, read / len(data))  # an estimate, since a game is not stored as it was written
            yield entry, len(game.steps)


class ImportService:
    def __init__(self, storage: Storage, workers: Workers, games: LibraryService, background: BackgroundTasks) -> None:
        self._storage, self._workers, self._games, self._background = storage, workers, games, background
        self._slots = limits.ConcurrencyLimit(
            limits.IMPORTS, "Another file is being imported. Wait for it to finish.", limits.IMPORTS_IN_ALL
        )

    async def start(self, owner: str, name: str, upload: Callable[[], Awaitable[bytes]]) -> AsyncIterator[ImportReport]:
        """Receive a file, and return reports on how far its import has got. The last one is `done`."""
        await self._games.room(owner)
        report, source = ImportReport(), tidy_name(name)[:100] or "Imported"
        with ExitStack() as slot:
            slot.enter_context(self._slots.holding(owner))
            batches = write_batches(_entries(await upload(), owner, source, report))
            task = self._background.start("An import", self._store(owner, batches, report, slot.pop_all()))
        return self._reports(task, report)

    async def _store(
        self, owner: str, batches: Iterator[list[library.Entry]], report: ImportReport, slot: ExitStack
    ) -> None:
        with slot:
            async with asyncio.timeout(_TIME_LIMIT):
                room = 0
                while entries := await self._workers.run(Pool.PARSING, lambda: next(batches, None)):
                    if room <= 0:
                        room = await self._games.room(owner)
                    added = await self._storage.write(library.add, entries)
                    report.first = report.first or await self._storage.read(library.id_of, entries[0])
                    report.added += added
                    report.known += len(entries) - added
                    room -= added
        report.share, report.done = 1, True

    async def _reports(self, task: asyncio.Task[None], report: ImportReport) -> AsyncIterator[ImportReport]:
        finished = False
        while not finished:
            finished = bool((await asyncio.wait([task], timeout=_SECONDS_BETWEEN_REPORTS))[0])
            yield report.model_copy(deep=True)
        if task.cancelled() or isinstance(task.exception(), TimeoutError):
            raise CrownheadError("The import was stopped before the end. Import the file again to add the rest.")
        task.result()
