"""Ctrl-C: one press ends any command promptly, and without a traceback."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 128 + signal.SIGINT
_SECONDS_TO_TIDY_UP = 1.5


def _exit_soon_after_ctrl_c(signals: socket.socket, _sender: socket.socket) -> None:
    """The main thread may be in the compiler or in compiled code, where Python cannot interrupt it."""
    while signals.recv(1)[0] != signal.SIGINT:
        pass
    time.sleep(_SECONDS_TO_TIDY_UP)
    os._exit(INTERRUPTED)


def _interrupt_once(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second press must not break off the tidying up
    sys.unraisablehook = lambda _: None
    threading.excepthook = lambda _: None
    raise KeyboardInterrupt


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    """Give a command a moment to save its work, and then end the process whatever it is doing."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:  # as in a shell's background job
        yield
        return
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())
    threading.Thread(target=_exit_soon_after_ctrl_c, args=(signals, sender), daemon=True).start()
    signal.signal(signal.SIGINT, _interrupt_once)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
            sys.exit(INTERRUPTED)  # whatever error a library has turned the interruption into
