"""Getting the engine ready, and running it away from the event loop. Nothing here imports it before then."""

import asyncio
import gc
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from crownhead.engine.searcher import load_engine
from crownhead.kernels import cache
from crownhead.levels import Level
from crownhead.play.commands import Action, Command
from crownhead.play.state import Match
from crownhead.rules.board import Board
from crownhead.rules.values import Rules, rules_name
from crownhead.web import chores, limits

if TYPE_CHECKING:
    from crownhead.engine.searcher import Searcher

Answer = TypeVar("Answer")

_CHAMPIONS_EACH, _CHAMPIONS_IN_ALL = 2, 8
_TABLES_IN_SIGHT = 8


def _yield_to_the_loop() -> None:
    """On Linux a thread has its own priority, which the threads that it starts inherit."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


@contextmanager
def _spared_from_collection() -> Iterator[None]:
    """Numba's objects last for good, and are so many that a collection through them would stall every game."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


async def _chore(*arguments: str) -> None:
    with suppress(OSError, NotImplementedError):
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", chores.__name__, *arguments, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL
        )
        try:
            await process.wait()
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()


class EngineRoom:
    def __init__(self, announce: Callable[[str], None]) -> None:
        self.compiling = False
        self.jobs = limits.AtOnce(
            limits.ENGINE_JOBS, "The engine is busy. Try again in a moment.", limits.ENGINE_JOBS_IN_ALL
        )
        self._announce = announce
        self._ready = asyncio.Event()
        self._quick = ThreadPoolExecutor(3)
        self._champions = ThreadPoolExecutor(_CHAMPIONS_IN_ALL, initializer=_yield_to_the_loop)
        self._studies = ThreadPoolExecutor(limits.ENGINE_JOBS_IN_ALL, initializer=_yield_to_the_loop)
        self._champion_turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._tables_wanted: asyncio.Queue[Rules] = asyncio.Queue()
        self._tables_asked: set[Rules] = set()

    async def run(self) -> None:
        """Prepare the engine, then build tables as they are wanted, until cancelled."""
        spare = None
        try:
            if not cache.is_ready():
                self.compiling = True
                self._announce("Compiling the engine. This happens once, and the page works meanwhile.")
                if not cache.is_writable():
                    with suppress(OSError):
                        spare = os.environ["CROWNHEAD_CACHE_DIR"] = tempfile.mkdtemp(prefix="crownhead-")
                await _chore()
            try:
                with _spared_from_collection():
                    await asyncio.to_thread(load_engine)  # which compiles here, if the chore failed
            finally:
                self._ready.set()
            if self.compiling:
                self.compiling = False
                self._announce("The engine is ready.")
            while True:
                await self._build_tables(await self._tables_wanted.get())
        finally:
            if spare:
                shutil.rmtree(Path(spare), ignore_errors=True)

    async def _build_tables(self, rules: Rules) -> None:
        from crownhead.tables.files import open_tablebase

        if (await asyncio.to_thread(open_tablebase, rules)).pieces < chores.TABLE_PIECES:
            await _chore(rules_name(rules))
        # Look again now and then, in case a file has been damaged or deleted.
        asyncio.get_running_loop().call_later(300, self._tables_asked.discard, rules)

    def expect(self, board: Board) -> None:
        """Have the tables built, if this board is near to needing them."""
        if board.rules not in self._tables_asked and len(board.pieces()) <= _TABLES_IN_SIGHT:
            self._tables_asked.add(board.rules)
            self._tables_wanted.put_nowait(board.rules)

    async def bot_command(self, match: Match, duty: Action, seconds: float | None) -> Command:
        """What the bot does about its duty. Cancelling this stops its search."""
        await self._ready.wait()
        from crownhead.web.bot_seat import BotTurn

        self.expect(match.game.board)
        turn, loop = BotTurn(match, duty, seconds), asyncio.get_running_loop()
        try:
            if match.settings.level is not Level.CHAMPION:
                return await loop.run_in_executor(self._quick, turn.command)
            async with self._champion_turns.setdefault(match.owner, asyncio.Semaphore(_CHAMPIONS_EACH)):
                return await loop.run_in_executor(self._champions, turn.command)
        finally:
            turn.cancel()

    @asynccontextmanager
    async def searcher(self, owner: str, board: Board) -> AsyncIterator["Searcher"]:
        """A searcher for one piece of work, counted against its device and cancelled at the end."""
        with self.jobs.holding(owner):
            await self._ready.wait()
            from crownhead.coach.judging import SEARCH_OPTIONS
            from crownhead.engine.searcher import Searcher

            self.expect(board)
            searcher = Searcher(SEARCH_OPTIONS)
            try:
                yield searcher
            finally:
                searcher.cancel()

    async def think(self, work: Callable[[], Answer]) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._studies, work)
