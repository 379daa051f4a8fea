"""Replacing the modules that a browser cannot have. Call `install` before importing the engine or the services."""

import sys
from typing import Any

from crownhead.pocket.runtime import kernels

# Kernel modules use these only while they are imported, to describe their types to the compiler.
_COMPILER = ("numba", "numba.extending", "llvmlite")


class _Unused:
    """Whatever is asked of it, it answers with itself. It can be called, indexed and subclassed."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: object, **_options: object) -> Any:
        return self

    def __getitem__(self, _key: object) -> Any:
        return self

    def __mro_entries__(self, _bases: object) -> tuple[type, ...]:
        return ()


def install() -> None:
    modules: dict[str, Any] = sys.modules
    modules.update(dict.fromkeys(_COMPILER, _Unused()))
    modules["psutil"] = modules["filelock"] = _Unused()  # for building tables, which the browser downloads instead
    modules["crownhead.kernels.jit"] = kernels
