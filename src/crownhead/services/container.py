"""The services, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from crownhead.services.analysis import AnalysisService
from crownhead.services.background import BackgroundTasks, retrying
from crownhead.services.coaching import CoachService
from crownhead.services.drill import DrillService
from crownhead.services.engine import EngineService
from crownhead.services.fair_play import FairPlay
from crownhead.services.importing import ImportService
from crownhead.services.interfaces import Storage, Workers
from crownhead.services.learning import LearningService
from crownhead.services.library import LibraryService
from crownhead.services.matches import MatchRegistry
from crownhead.services.merging import MergeService
from crownhead.services.openings import OpeningService
from crownhead.services.people import PeopleService
from crownhead.services.progress import ProgressService
from crownhead.services.studies import StudyService
from crownhead.services.table_building import TableService

_INDEXING_SECONDS = 4 * 3600


class Services:
    def __init__(self, storage: Storage, workers: Workers) -> None:
        self._storage, self._background = storage, BackgroundTasks()
        fair_play = FairPlay(storage)
        self.engine = EngineService(workers, self._background)
        self.matches = MatchRegistry(storage, self.engine, self._background)
        self.coach = CoachService(self.matches, self.engine, fair_play)
        self.people = PeopleService(storage, self.matches.reload_seats)
        self.merging = MergeService(storage, workers, self.matches, self._background)
        self.library = LibraryService(storage, workers)
        self.imports = ImportService(storage, workers, self.library, self._background)
        self.studies = StudyService(workers)
        self.analysis = AnalysisService(self.engine, fair_play)
        self.tables = TableService(workers, self.engine, self._background)
        self.openings = OpeningService(workers, fair_play)
        self.drill = DrillService(storage, workers, self.engine, self.library, fair_play)
        self.progress = ProgressService(storage, workers)
        self.learning = LearningService(storage, workers, self.engine, self.library, fair_play, self.progress)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The background work runs for as long as this is open."""
        self._background.start("Loading the engine", self.engine.load())
        self._background.start("Evicting idle matches", self.matches.evict_idle())
        indexing = retrying("Indexing older games", self.library.index_old_games, time_limit=_INDEXING_SECONDS)
        self._background.start("Indexing older games", indexing)
        try:
            yield
        finally:
            await self._background.close()

    async def check_storage(self) -> None:
        """Raises `StorageError` if the database cannot be read."""
        await self._storage.read(lambda db: db.execute("SELECT 1 FROM secrets").fetchone())
