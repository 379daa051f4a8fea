"""Tables on disk: a header, then the packed table, which is probed in place through a memory map."""

import mmap
import struct
import threading
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crownhead.folders import cache_dir, replacing
from crownhead.kernels.position import to_flags
from crownhead.rules.values import Rules, rules_name
from crownhead.tables.index import MAX_PIECES, SLOTS
from crownhead.tables.material import Material, materials

VERSION = 1
_MAGIC = b"CROWNTBL"
_HEADER = struct.Struct("<8sII4B4xQI28x")  # magic, version, rules, material, length and CRC-32 of the body


def folder_of(rules: Rules) -> Path:
    return cache_dir() / "tables" / rules_name(rules)


def _header(rules: Rules, material: Material, length: int, checksum: int) -> bytes:
    return _HEADER.pack(_MAGIC, VERSION, to_flags(rules), *material, length, checksum)


def write_table(rules: Rules, material: Material, body: NDArray[np.uint8]) -> None:
    with replacing(folder_of(rules) / material.file_name) as file:
        file.write(_header(rules, material, len(body), zlib.crc32(body.data)))
        file.write(body.data)


def _mapped(path: Path, rules: Rules, material: Material) -> NDArray[np.uint8] | None:
    """The body of a table, if every byte of the file is as it should be."""
    with path.open("rb") as file:
        header, length, checksum = file.read(_HEADER.size), 0, 0
        while chunk := file.read(1 << 20):
            length, checksum = length + len(chunk), zlib.crc32(chunk, checksum)
        if not length or header != _header(rules, material, length, checksum):
            return None
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8, offset=_HEADER.size)


_opened: dict[Path, tuple[tuple[int, ...], NDArray[np.uint8] | None]] = {}
_opening = threading.Lock()


def open_table(rules: Rules, material: Material, folder: Path | None = None) -> NDArray[np.uint8] | None:
    """A table's body, or None if it is missing or damaged. A file is checked again whenever it changes."""
    path = (folder or folder_of(rules)) / material.file_name
    try:
        status = path.stat()
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        with _opening:
            if path not in _opened or _opened[path][0] != stamp:
                _opened[path] = stamp, _mapped(path, rules, material)
            return _opened[path][1]
    except OSError:
        return None


@dataclass(frozen=True)
class Tablebase:
    """Some open tables, with the directory of addresses that kernels find them by."""

    pieces: int
    directory: NDArray[np.int64]
    bodies: dict[Material, NDArray[np.uint8]]

    @classmethod
    def holding(cls, bodies: dict[Material, NDArray[np.uint8]], pieces: int = 0) -> "Tablebase":
        directory = np.zeros(SLOTS, np.int64)
        for material, body in bodies.items():
            directory[material.slot] = body.ctypes.data
        return cls(pieces, directory, bodies)


@cache
def _all_materials() -> list[Material]:
    return materials(MAX_PIECES)


def open_tablebase(rules: Rules) -> Tablebase:
    """The tables of as many pieces as are complete and sound."""
    bodies: dict[Material, NDArray[np.uint8]] = {}
    folder = folder_of(rules)
    for material in _all_materials():
        body = open_table(rules, material, folder)
        if body is None:
            return Tablebase.holding(bodies, sum(material) - 1 if sum(material) > 2 else 0)
        bodies[material] = body
    return Tablebase.holding(bodies, MAX_PIECES)
