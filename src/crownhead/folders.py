"""Where Crownhead keeps things on disk, and how it replaces a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs


def data_dir() -> Path:
    """Saved games and progress."""
    return Path(os.environ.get("CROWNHEAD_DATA_DIR") or platformdirs.user_data_dir("crownhead", False))


def cache_dir() -> Path:
    """Compiled code and endgame tables: everything here can be made again."""
    return Path(os.environ.get("CROWNHEAD_CACHE_DIR") or platformdirs.user_cache_dir("crownhead", False))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
