"""The run-length code of result tables, and the checksums of their pages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crownhead.kernels.jit import entry, kernel
from crownhead.kernels.machine import Pointer, words_at
from crownhead.kernels.position import scrambled
from crownhead.tables.wdl.layout import BLESSED_LOSS, BLOCK, CURSED_WIN, DRAW, LOSS, PAGE, WIN

ANY = 3
"""Stands for an entry that is never read, and so may take the value of whichever run it falls in."""

# A byte stands for one (value, length). Short runs have every length; longer ones thin out.
_LENGTHS = (
    *range(1, 33),
    *range(34, 65, 2),
    *range(72, 129, 8),
    *range(144, 257, 16),
    *range(288, 513, 32),
    *range(640, 1025, 128),
    *(1280, 1536, 2048, 2560, 3072, BLOCK),
)
_RARE_LENGTHS = (1, 2, 4, 16, 64)
_RUNS = [(value, length) for value in (LOSS, DRAW, WIN) for length in _LENGTHS]
_RUNS += [(value, length) for value in (BLESSED_LOSS, CURSED_WIN) for length in _RARE_LENGTHS]
RUN_VALUES = np.array([value for value, _ in _RUNS], np.int8)
RUN_LENGTHS = np.array([length for _, length in _RUNS], np.int16)


def _longest_codes() -> NDArray[np.uint8]:
    """By value and length: the code of the longest run that is no longer."""
    codes = np.zeros((WIN - LOSS + 1, BLOCK + 1), np.uint8)
    for code, (value, length) in enumerate(_RUNS):
        codes[value - LOSS, length:] = code
    return codes


_LONGEST_CODES = _longest_codes()


@entry
def encode(values: NDArray[Any], codes: NDArray[Any], starts: NDArray[Any]) -> int:
    """Encode whole blocks of values. `starts` gets each block's offset in `codes`. Returns the number of codes."""
    written = 0
    for block in range(len(starts)):
        starts[block] = written
        at, end = block * BLOCK, (block + 1) * BLOCK
        while at < end:
            reach = at
            while reach < end and values[reach] == ANY:
                reach += 1
            value = values[reach] if reach < end else DRAW
            while reach < end and (values[reach] == value or values[reach] == ANY):
                reach += 1
            # A block's last run may overshoot, since nothing after it is read.
            codes[written] = _LONGEST_CODES[value - LOSS, reach - at if reach < end else BLOCK]
            at += RUN_LENGTHS[codes[written]]
            written += 1
    return written


@entry
def count_miscoded(values: NDArray[Any], codes: NDArray[Any], starts: NDArray[Any]) -> int:
    """Decode what `encode` wrote, and count the entries that differ from `values`."""
    wrong = 0
    for block in range(len(starts)):
        read, left = starts[block] - 1, 0
        for at in range(block * BLOCK, (block + 1) * BLOCK):
            if not left:
                read += 1
                left = RUN_LENGTHS[codes[read]]
            left -= 1
            wrong += (values[at] != ANY) & (values[at] != RUN_VALUES[codes[read]])
    return wrong


@kernel
def find_run(codes: Pointer, start: int, offset: int) -> int:
    """Where the code is for the entry at an offset in a block, given where the block's codes start."""
    offset -= RUN_LENGTHS[codes[start]]
    while offset >= 0:
        start += 1
        offset -= RUN_LENGTHS[codes[start]]
    return start


@kernel
def page_checksum(pages: int, page: int) -> int:
    """A hash of one page and its number. `pages` is the address of the first."""
    words, checksum = words_at(pages + page * PAGE), page + 1
    for at in range(PAGE // 8):
        checksum = scrambled(checksum ^ words[at])
    return checksum


@entry
def fill_checksums(pages: int, checksums: NDArray[Any]) -> None:
    for page in range(len(checksums)):
        checksums[page] = page_checksum(pages, page)
