"""The services' blocking work, on the one thread that there is."""

import asyncio
import io
import zipfile
from collections.abc import Callable
from typing import TypeVar

from pyodide.http import pyfetch

from crownhead.engine.searcher import load_engine
from crownhead.rules.values import Rules, rules_name
from crownhead.services.engine import TABLE_PIECES
from crownhead.services.errors import UnavailableError
from crownhead.services.interfaces import Pool
from crownhead.tables.files import folder_of

Answer = TypeVar("Answer")


class BrowserWorkers:
    def __init__(self, tables_url: str) -> None:
        self._tables_url = tables_url
        self._champions = asyncio.Lock()

    async def _run(self, pool: Pool, work: Callable[[], Answer]) -> Answer:
        if pool is not Pool.CHAMPIONS:
            return work()
        async with self._champions:  # a Champion's cancelled search must end before its next begins
            return work()

    async def run(self, pool: Pool, work: Callable[[], Answer]) -> Answer:
        """The work has a task of its own, so the caller can be cancelled while a search is paused."""
        return await asyncio.shield(self._run(pool, work))

    def can_build_large_tables(self) -> bool:
        return False

    def must_compile(self) -> bool:
        return False

    async def load_engine(self) -> None:
        from crownhead.pocket.runtime import search  # imported late, because it loads NumPy

        search.install()
        load_engine()

    async def build_tables(
        self, rules: Rules, pieces: int, *, distances: bool = True, progress: Callable[[float], None] | None = None
    ) -> None:
        """The site's tables are fetched, and none are built."""
        if pieces > TABLE_PIECES:
            raise UnavailableError(f"Tables of more than {TABLE_PIECES} pieces need Crownhead on a computer.")
        response = await pyfetch(f"{self._tables_url}{rules_name(rules)}.zip")
        response.raise_for_status()
        with zipfile.ZipFile(io.BytesIO(await response.bytes())) as archive:
            archive.extractall(folder_of(rules))
