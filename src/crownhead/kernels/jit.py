"""Numba's set-up: the compiler options, and a disk cache that recompiles when it is damaged."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from crownhead.kernels.cache import code_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _RecoveringCache(caching.FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call. It is inlined into them."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    previous = numba.config.CACHE_DIR
    try:
        folder = code_folder(function.__module__.split(".")[1])
        folder.mkdir(parents=True, exist_ok=True)
        numba.config.CACHE_DIR = str(folder)
        dispatcher._cache = _RecoveringCache(function)
    except (OSError, RuntimeError):
        pass  # nowhere to write: compile on every start
    finally:
        numba.config.CACHE_DIR = previous
    return cast(Function, dispatcher)


def recursive(signature: Any) -> Callable[[Function], Function]:
    """Compile a function that calls itself. Without a signature, it would crash when loaded from disk."""

    def compile_now(function: Function) -> Function:
        dispatcher: Any = entry(function)
        with numba.core.typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_now
