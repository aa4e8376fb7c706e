"""Z3's main context, which holds our terms, is not safe across threads. So they take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

Z3_TURN = Condition()
"""Waiting on it lets other threads in, as a solver does while it works in its own context."""


@contextmanager
def using_z3() -> Iterator[None]:
    """Needed to make or read a term, and to import a module that does. It is a decorator too."""
    with Z3_TURN:
        yield
