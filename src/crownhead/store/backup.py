"""Copying the database while the server is using it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from crownhead.folders import replacing
from crownhead.store.database import FILE_NAME, StorageError, is_disk_fault, refuse_if_unsound, snapshot

_PAGES_A_STEP = 2_000


def back_up(folder: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    """Write the database as it stood at one instant. An earlier `target` stays until the new one is whole."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise StorageError(f"there are no saved games in {folder}. If they are elsewhere, set CROWNHEAD_DATA_DIR.")
    if target.resolve() in [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]:
        raise StorageError(f"{target} is part of the database itself; choose another file")
    refuse_if_unsound(source)  # a damaged database must not replace a good backup
    try:
        with replacing(target) as draft, snapshot(source) as db, closing(sqlite3.connect(draft.name)) as copy:
            Path(draft.name).chmod(0o600)  # it holds the host's key
            copy.execute("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
            db.backup(copy, pages=_PAGES_A_STEP, progress=lambda _, left, total: progress(total - left, total))
    except sqlite3.Error as error:
        cause = "the disk is full or failing" if is_disk_fault(error) else error
        raise StorageError(f"no backup was written to {target}: {cause}") from error
