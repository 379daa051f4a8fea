"""The matches that people are at: one writer each, stored before it is told, with its bot and its clock."""

import asyncio
import json
import secrets
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from crownhead.errors import CrownheadError
from crownhead.play.commands import Action, Command, RefusedError, StaleError, apply, bot_duty, new_match
from crownhead.play.settings import Mode, Settings
from crownhead.play.state import Match
from crownhead.store import matches
from crownhead.store.database import Database, StorageError
from crownhead.web import limits
from crownhead.web.engine_room import EngineRoom
from crownhead.web.views import match_json

_IDLE_SECONDS = 60
_RETRY_SECONDS = 2


class NotFoundError(CrownheadError):
    """Answered with 404."""


@dataclass(eq=False)
class Watcher:
    """One open page. If it falls behind, it misses old news: each view is complete in itself."""

    owner: str
    news: deque[str] = field(default_factory=lambda: deque(maxlen=8))
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, text: str) -> None:
        self.news.append(text)
        self.has_news.set()


class Table:
    def __init__(self, match: Match, database: Database, engine: EngineRoom) -> None:
        self.match, self._database, self._engine = match, database, engine
        self.watchers: set[Watcher] = set()
        self.used = time.monotonic()
        self._writing = asyncio.Lock()
        self._bot: asyncio.Task[None] | None = None
        self._flag: asyncio.Task[None] | None = None
        self._view = ""

    def view_for(self, owner: str, *, fresh: bool = True) -> str:
        if fresh:
            present = {watcher.owner for watcher in self.watchers}
            self._view = match_json(self.match, present, time.monotonic())
        return f'{{"you":{self.match.seats_of(owner)},{self._view[1:]}'

    def tell_all(self) -> None:
        self.view_for("")
        for watcher in self.watchers:
            watcher.tell(self.view_for(watcher.owner, fresh=False))

    async def submit(self, command: Command) -> None:
        """Once begun, a command is finished even if its sender goes away, so that memory follows the disk."""
        task = asyncio.create_task(self._submit(command))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.shield(task)

    async def _submit(self, command: Command) -> None:
        async with self._writing:
            changed = apply(self.match, command, time.monotonic())
            try:
                await self._database.write(matches.save, changed, self.match)
            except StaleError:
                stored = await self._database.read(matches.load, changed.id, time.monotonic())
                self._become(stored or self.match)
                raise
            self._become(changed)

    def _become(self, match: Match) -> None:
        self.match = match
        self.tell_all()
        self.set_going()

    def set_going(self) -> None:
        """Drop whatever was under way for an earlier revision, and start what this one calls for."""
        self.stop()
        match, duty = self.match, bot_duty(self.match)
        if match.flag_falls is not None:
            self._flag = asyncio.create_task(self._watch_clock(match, match.flag_falls))
        # In Watch, and while the coach may have something to say, the page sets the pace.
        paced = match.settings.mode is Mode.WATCH or (match.settings.coach and match.own_plies > 0)
        if duty is Action.DRAW or not paced:
            self.wake_bot(match.revision)

    def wake_bot(self, revision: int) -> None:
        duty = bot_duty(self.match)
        if duty and revision == self.match.revision and self._bot is None:
            self._bot = asyncio.create_task(self._play_bot(self.match, duty))

    def stop(self) -> None:
        for task in (self._bot, self._flag):
            if task:
                task.cancel()
        self._bot = self._flag = None

    @property
    def is_idle(self) -> bool:
        busy = self.watchers or self._bot or self._flag or self._writing.locked()
        return not busy and time.monotonic() - self.used > _IDLE_SECONDS

    async def _play_bot(self, match: Match, duty: Action) -> None:
        seconds = match.game.clocks and match.game.clocks[match.to_move]
        await self._insist(await self._engine.bot_command(match, duty, seconds))

    async def _watch_clock(self, match: Match, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            await asyncio.sleep(left)
        await self._insist(Command(action=Action.FLAG, revision=match.revision, sender=None))

    async def _insist(self, command: Command) -> None:
        """Submit the server's own command, again and again if the disk is full."""
        with suppress(RefusedError):
            while True:
                try:
                    return await self.submit(command)
                except StorageError as error:
                    for watcher in self.watchers:
                        watcher.tell(json.dumps({"error": str(error)}))
                    await asyncio.sleep(_RETRY_SECONDS)


class Hall:
    def __init__(self, database: Database, engine: EngineRoom) -> None:
        self._database, self._engine = database, engine
        self._tables: dict[str, Table] = {}
        self._opening = limits.AtOnce(5, "Too many games are being opened at once.")

    def _seat(self, match: Match) -> Table:
        if match.id not in self._tables:
            self._tables[match.id] = Table(match, self._database, self._engine)
            self._tables[match.id].set_going()
        return self._tables[match.id]

    async def table(self, match_id: str, owner: str) -> Table:
        """A match, if this device may see it. An invitation's id is its key; any other is for its owner alone."""
        table = self._tables.get(match_id)
        match = table.match if table else await self._database.read(matches.load, match_id, time.monotonic())
        if match is None or not (match.owner == owner or match.settings.mode is Mode.INVITE):
            raise NotFoundError("There is no such game here.")
        table = self._seat(match)
        table.used = time.monotonic()
        return table

    async def open(self, owner: str, name: str, settings: Settings) -> Table:
        match = new_match(secrets.token_urlsafe(16), owner, name, settings, secrets.randbits(31))
        with self._opening.holding(owner):
            for old in await self._database.read(matches.open_matches, owner):
                if _is_spent(old):
                    with suppress(RefusedError):
                        await self._seat(old).submit(Command(action=Action.LEAVE, revision=old.revision, sender=owner))
            if not await self._database.write(matches.begin, match, limits.OPEN_MATCHES):
                raise limits.TooManyError(f"This device has {limits.OPEN_MATCHES} games open. Leave one of them first.")
        return self._seat(match)

    async def sweep(self) -> None:
        """Forget the matches that nobody is at, until cancelled. They come back from the disk."""
        try:
            while True:
                await asyncio.sleep(_IDLE_SECONDS / 2)
                self._tables = {match_id: table for match_id, table in self._tables.items() if not table.is_idle}
        finally:
            for table in self._tables.values():
                table.stop()


def _is_spent(match: Match) -> bool:
    """Whether there is nothing in a match to come back to, now that its device is starting another."""
    return match.is_over or (
        match.settings.mode is not Mode.INVITE and match.game.number == 1 and bool(match.game.ending)
    )
