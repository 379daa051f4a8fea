"""Where compiled code is kept. This module does not import Numba."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from crownhead.folders import cache_dir

_PACKAGE = Path(__file__).parent.parent
_LAYERS = ("kernels", "tables", "engine", "lab")


@cache
def _digest(layer: str) -> str:
    """Numba misses changes in other files, so the key covers all that a layer's kernels can draw on."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    sources = [_PACKAGE / "rules" / "squares.py", _PACKAGE / "rules" / "values.py"]
    for lower in _LAYERS[: _LAYERS.index(layer) + 1]:
        sources += sorted((_PACKAGE / lower).glob("*.py"))
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def code_folder(layer: str) -> Path:
    return cache_dir() / "code" / f"{layer}-{_digest(layer)}"
