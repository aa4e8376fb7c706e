"""Ctrl-C, SIGTERM and the alarm, which can stop a run between any two steps of Python.

Z3's bindings cannot take that: ctypes turns the exception into an `ArgumentError`, which would
read as a fault, and a finaliser swallows it. So each signal waits until their code is left.
"""

import signal
import threading
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime

TERMINATIONS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]

_GRACE_SECONDS = 0.5
_RETRY_SECONDS = 0.001


def on_interrupt(number: int, frame: FrameType | None) -> None:
    """A handler that raises `KeyboardInterrupt`."""
    if not _is_fragile(frame):
        raise KeyboardInterrupt
    again = threading.Timer(_RETRY_SECONDS, interrupt_main, [number])
    again.daemon = True
    again.start()


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Within the block, SIGTERM acts as Ctrl-C does. After it, SIGTERM ends the process."""
    received: list[int] = []

    def on_termination(number: int, frame: FrameType | None) -> None:
        received.append(number)
        on_interrupt(number, frame)

    # A signal that the caller ignores, as nohup does, stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, on_interrupt)
    for number in TERMINATIONS:
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, on_termination)
    try:
        yield
    finally:
        for termination in received[:1]:
            signal.signal(termination, signal.SIG_DFL)
            signal.raise_signal(termination)


@contextmanager
def backstop(deadline: Deadline) -> Iterator[None]:
    """Searches watch their deadline. This stops the odd long step between two such looks."""
    if (
        deadline.remaining > 1e8
        or not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
        or any(signal.getitimer(signal.ITIMER_REAL))  # the one alarm is in use
    ):
        yield
        return

    def ring(number: int, frame: FrameType | None) -> None:
        if not _is_fragile(frame):
            raise OutOfTime
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS, _GRACE_SECONDS)

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, deadline.remaining + _GRACE_SECONDS, _GRACE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _is_fragile(frame: FrameType | None) -> bool:
    return frame is not None and any(
        caller.f_code.co_name == "__del__" or caller.f_globals.get("__package__") == "z3"
        for caller, _ in walk_stack(frame)
    )
