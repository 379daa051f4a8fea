"""Tables on disk: a header, then the packed table, which is probed in place through a memory map."""

import mmap
import struct
import threading
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crownhead.folders import cache_dir, replacing
from crownhead.kernels.flags import to_flags
from crownhead.rules.values import Rules, rules_name
from crownhead.tables.material import MAX_PIECES, Material, materials

VERSION = 1
_MAGIC = b"CROWNTBL"
_HEADER = struct.Struct("<8sII4B4xQI28x")  # magic, version, rules, material, length and CRC-32 of the body


def folder_of(rules: Rules) -> Path:
    return cache_dir() / "tables" / rules_name(rules)


def _header(rules: Rules, material: Material, length: int, checksum: int) -> bytes:
    return _HEADER.pack(_MAGIC, VERSION, to_flags(rules), *material, length, checksum)


def write_table(rules: Rules, material: Material, body: memoryview) -> None:
    with replacing(folder_of(rules) / material.file_name) as file:
        file.write(_header(rules, material, len(body), zlib.crc32(body)))
        file.write(body)


def _mapped(path: Path, rules: Rules, material: Material) -> memoryview | None:
    """The body of a table, if every byte of the file is as it should be."""
    with path.open("rb") as file:
        header, length, checksum = file.read(_HEADER.size), 0, 0
        while chunk := file.read(1 << 20):
            length, checksum = length + len(chunk), zlib.crc32(chunk, checksum)
        if not length or header != _header(rules, material, length, checksum):
            return None
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[_HEADER.size :]


_opened: dict[Path, tuple[tuple[int, ...], memoryview | None]] = {}
_opening = threading.Lock()


def open_table(rules: Rules, material: Material, folder: Path | None = None) -> memoryview | None:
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
    """The open tables of one rule set. Every position of up to `pieces` pieces is in them."""

    pieces: int
    bodies: dict[Material, memoryview]


@cache
def _all_materials() -> list[Material]:
    return materials(MAX_PIECES)


def open_tablebase(rules: Rules) -> Tablebase:
    """The tables of as many pieces as are complete and sound."""
    bodies: dict[Material, memoryview] = {}
    folder = folder_of(rules)
    for material in _all_materials():
        body = open_table(rules, material, folder)
        if body is None:
            return Tablebase(sum(material) - 1 if sum(material) > 2 else 0, bodies)
        bodies[material] = body
    return Tablebase(MAX_PIECES, bodies)
