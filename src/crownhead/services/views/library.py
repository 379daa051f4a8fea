"""Views of a library of games."""

from crownhead.services.views.board import View


class ListedGame(View):
    id: int
    red: str
    white: str
    event: str
    date: str
    result: str
    plies: int
    faulty: int


class SearchResult(View):
    games: list[ListedGame]
    total: int


class PlayedMove(View):
    """A move from a position, and how the games that made it ended."""

    move: str
    games: int
    red: int
    drawn: int
    white: int


class Added(View):
    added: int


class Deleted(View):
    deleted: int


class ImportReport(View):
    share: float = 0  # of the file that has been read
    games: int = 0
    added: int = 0
    known: int = 0
    faulty: int = 0
    first: int | None = None  # the id of the file's first game
    errors: list[str] = []
    done: bool = False
