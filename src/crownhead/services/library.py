"""A device's library of games: search, save, export and delete."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import TypeVar

from crownhead.services import limits
from crownhead.services.errors import NotFoundError, TooManyError
from crownhead.services.inputs import BoardRequest, GameRequest
from crownhead.services.interfaces import Pool, Storage, Workers
from crownhead.services.studies import game_from
from crownhead.services.views.library import Added, Deleted, ListedGame, PlayedMove, SearchResult
from crownhead.store import library
from crownhead.store.library import Search

Item = TypeVar("Item")

_GAMES_A_WRITE, _PLIES_A_WRITE = 20, 1000


def write_batches(games: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    """Group (game, plies) so that no write is long enough to hold up the games in play."""
    batch: list[Item] = []
    total = 0
    for game, plies in games:
        batch.append(game)
        total += plies
        if len(batch) >= _GAMES_A_WRITE or total >= _PLIES_A_WRITE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


class LibraryService:
    def __init__(self, storage: Storage, workers: Workers) -> None:
        self._storage, self._workers = storage, workers

    async def search(self, owner: str, search: Search) -> SearchResult:
        rows = await self._storage.read(library.find, owner, search)
        total = await self._storage.read(library.count, owner, search)
        return SearchResult(games=[ListedGame(**row) for row in rows], total=total)

    async def explore(self, owner: str, request: BoardRequest) -> list[PlayedMove]:
        return [PlayedMove(**row) for row in await self._storage.read(library.moves_played, owner, request.board())]

    async def text(self, owner: str, game_id: int) -> str:
        text = await self._storage.read(library.text_of, owner, game_id)
        if text is None:
            raise NotFoundError("There is no such game in this library.")
        return text

    async def room(self, owner: str) -> int:
        """How many more games fit. A full library is refused."""
        room = limits.LIBRARY_GAMES - await self._storage.read(library.count, owner, Search())
        if room <= 0:
            raise TooManyError(f"A library holds {limits.LIBRARY_GAMES:,} games. Delete some first.")
        return room

    async def save(self, owner: str, request: GameRequest) -> Added:
        await self.room(owner)
        entry = await self._workers.run(Pool.PARSING, lambda: library.prepared(game_from(request), owner))
        return Added(added=await self._storage.write(library.add, [entry]))

    async def delete(self, owner: str, game_id: int) -> Deleted:
        await self.text(owner, game_id)
        return Deleted(deleted=await self._storage.write(library.remove, owner, [game_id]))

    async def delete_matching(self, owner: str, search: Search) -> Deleted:
        deleted = 0
        for ids in write_batches(await self._storage.read(library.lengths, owner, search)):
            deleted += await self._storage.write(library.remove, owner, ids)
        return Deleted(deleted=deleted)

    async def export(self, owner: str, search: Search) -> AsyncIterator[str]:
        """The PDN of the games that match, oldest first, a few at a time."""
        for ids in write_batches(await self._storage.read(library.lengths, owner, search)):
            yield "".join(f"{text}\n" for text in await self._storage.read(library.texts, owner, ids))
