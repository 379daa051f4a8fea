"""What a build of tables will cost, and whether this machine has room for it."""

import os
import shutil
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import psutil

from crownhead.errors import CrownheadError
from crownhead.tables.material import MAX_PIECES

_MAX_THREADS = 4


@dataclass(frozen=True, kw_only=True)
class Estimate:
    entries: int
    disk_bytes: int
    scratch_bytes: int = 0  # further disk space, needed only during the build
    memory_bytes: int
    seconds: float


def default_threads() -> int:
    return min(_MAX_THREADS, os.cpu_count() or 1)


def check_pieces(pieces: int) -> None:
    if not isinstance(pieces, Integral) or not 2 <= pieces <= MAX_PIECES:
        raise CrownheadError(f"tables hold from 2 to {MAX_PIECES} pieces")


def check_room(needed: Estimate, folder: Path) -> None:
    """Refuse a build that cannot fit on the disk or in memory."""
    disk, free = needed.disk_bytes + needed.scratch_bytes, shutil.disk_usage(folder).free
    if disk > free:
        raise CrownheadError(
            f"the disk is too full: {disk >> 20:,} MB is needed in {folder}, and {free >> 20:,} MB is free"
        )
    memory = psutil.virtual_memory().available
    if needed.memory_bytes > memory:
        raise CrownheadError(
            f"the build needs {needed.memory_bytes >> 20:,} MB of memory, and {memory >> 20:,} MB is available"
        )
