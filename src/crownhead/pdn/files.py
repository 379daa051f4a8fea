"""PDN in files and strings, whatever their encoding."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from crownhead.folders import replacing
from crownhead.pdn.game import Game
from crownhead.pdn.reading import game_from
from crownhead.pdn.scanning import drafts
from crownhead.rules.values import STANDARD, Rules

_FALLBACK = "crownhead-windows-1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252 or Latin-1. One file may hold both, pasted together."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    byte = bytes(error.object[error.start : error.start + 1])
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error(_FALLBACK, _as_windows_text)


def _decoded(binary: io.BufferedReader) -> TextIO:
    head = binary.peek(200)[:200]
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif head.count(0) > len(head) / 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    else:
        return io.TextIOWrapper(binary, "utf-8", _FALLBACK)
    return io.TextIOWrapper(binary, encoding, "replace")


def read_binary(binary: io.BufferedReader, *, rules: Rules = STANDARD) -> Iterator[Game]:
    with _decoded(binary) as stream:
        for draft in drafts(stream):
            yield game_from(draft, rules)


def read(path: str | os.PathLike[str], *, rules: Rules = STANDARD) -> Iterator[Game]:
    """Each game of a file, as it is reached. `rules` holds for games that name none."""
    with Path(path).open("rb") as binary:
        yield from read_binary(binary, rules=rules)


def parse(text: str, *, rules: Rules = STANDARD) -> Iterator[Game]:
    """Each game of some text."""
    return (game_from(draft, rules) for draft in drafts(io.StringIO(text, newline=None)))


def write(games: Iterable[Game], path: str | os.PathLike[str]) -> None:
    """Replace a file with some games, in UTF-8. The old file stands until the new one is whole."""
    with replacing(Path(path)) as file:
        for number, game in enumerate(games):
            file.write((b"\n" if number else b"") + str(game).encode("utf-8", "replace"))
