"""The book's file: a header, an index sorted by position, and the scores.

Every legal move of a position has a score, in the sorted order of the moves, so the moves need not be stored.
"""

import struct
from bisect import bisect_left
from collections.abc import Iterator, Mapping

from crownhead.errors import CrownheadError
from crownhead.rules.moves import legal_moves
from crownhead.rules.values import STANDARD, Color, Move, Position

_MAGIC, _VERSION = b"CROWNBOK", 1
_HEADER = struct.Struct("<8sII")  # magic, version, number of positions
_INDEX_ENTRY = struct.Struct("<16sI")  # a position's key, and how many scores come before its own
_SCORE_BYTES = 2
_SQUARES_BYTES = 5


def _key(position: Position) -> bytes:
    squares = b"".join(part.to_bytes(_SQUARES_BYTES) for part in (position.red, position.white, position.kings))
    return squares + (b"R" if position.turn is Color.RED else b"W")


def _position(key: bytes) -> Position:
    red, white, kings = (int.from_bytes(key[_SQUARES_BYTES * n : _SQUARES_BYTES * (n + 1)]) for n in range(3))
    return Position(red, white, kings, Color.RED if key.endswith(b"R") else Color.WHITE)


def pack_book(book: Mapping[Position, Mapping[Move, int]]) -> bytes:
    index: list[bytes] = []
    scores: list[int] = []
    for position in sorted(book, key=_key):
        index.append(_INDEX_ENTRY.pack(_key(position), len(scores)))
        scores += [score for _, score in sorted(book[position].items())]
    return _HEADER.pack(_MAGIC, _VERSION, len(index)) + b"".join(index) + struct.pack(f"<{len(scores)}h", *scores)


class BookFile:
    def __init__(self, data: bytes) -> None:
        magic, version, self._count = _HEADER.unpack_from(data)
        if (magic, version) != (_MAGIC, _VERSION):
            raise CrownheadError(f"this is not an opening book of version {_VERSION}")
        self._data = data

    def _index_entry(self, number: int) -> tuple[bytes, int]:
        return _INDEX_ENTRY.unpack_from(self._data, _HEADER.size + number * _INDEX_ENTRY.size)

    def positions(self) -> Iterator[Position]:
        return (_position(self._index_entry(number)[0]) for number in range(self._count))

    def scores(self, position: Position) -> dict[Move, int]:
        """The score of each legal move, or nothing if the position is not in the book."""
        key = _key(position)
        number = bisect_left(range(self._count), key, key=lambda number: self._index_entry(number)[0])
        if number == self._count or self._index_entry(number)[0] != key:
            return {}
        moves = sorted(legal_moves(position, STANDARD))
        start = _HEADER.size + self._count * _INDEX_ENTRY.size + _SCORE_BYTES * self._index_entry(number)[1]
        return dict(zip(moves, struct.unpack_from(f"<{len(moves)}h", self._data, start), strict=True))
