"""The two streams: results on stdout, and everything else on stderr."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from sudoku_models import BadInput
from sudoku_verify.evidence.result import Result
from sudoku_verify.render.terminal import printable

Listener = Callable[[Result, str], None]
"""Takes each result, and the name of its command, in place of standard output."""

_SECONDS_BETWEEN_LOG_LINES = 10.0
_SECONDS_BETWEEN_UPDATES = 0.25


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 120))


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not _is_dumb()


def show(text: str) -> None:
    progress.clear()
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"cannot write to standard output: {error.strerror}") from error


def remark(text: str) -> None:
    progress.clear()
    _aside(printable(" ".join(text.splitlines())) + "\n")


def _aside(text: str) -> None:
    """A remark that nobody can read must not change the exit code."""
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


def _is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


class _ProgressLine:
    """A `Progress` that rewrites one line of a terminal, and adds a line to a log now and then."""

    def __init__(self) -> None:
        self._last = monotonic()
        self._showing = False

    def __call__(self, text: str) -> None:
        live = sys.stderr.isatty() and not _is_dumb()
        pause = _SECONDS_BETWEEN_UPDATES if live else _SECONDS_BETWEEN_LOG_LINES
        if monotonic() - self._last < pause:
            return
        self._last, self._showing = monotonic(), live
        text = printable(text)
        _aside(f"\r{text[: width() - 1]}\x1b[K" if live else f"{text}\n")

    def clear(self) -> None:
        if self._showing:
            self._showing = False
            _aside("\r\x1b[K")


progress = _ProgressLine()
