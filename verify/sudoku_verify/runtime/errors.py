"""What can stop a command, beside bad input."""

import errno

_NO_MEMORY = "there is too little memory"
_NO_HANDLES = "too many files are open"
_NO_PROCESSES = "no further thread or process can start"
_SHORTAGES_BY_NUMBER = {
    errno.ENOMEM: _NO_MEMORY,
    errno.EMFILE: _NO_HANDLES,
    errno.ENFILE: _NO_HANDLES,
    errno.EAGAIN: _NO_PROCESSES,
}
# The dynamic loader, Z3 and `threading` report a shortage in words alone.
_SHORTAGES_BY_WORDS = {
    "failed to map segment": _NO_MEMORY,
    "cannot allocate memory": _NO_MEMORY,
    "out of memory": _NO_MEMORY,
    "libz3": "Z3 cannot be loaded, perhaps for want of memory",
    "too many open files": _NO_HANDLES,
    "can't start new thread": _NO_PROCESSES,
}


class Disagreement(Exception):
    """Two parts that must agree do not: a model, an encoding, a solver or the checker.

    That is a fault in this tool, and no verdict may rest on either part.
    """


class Stopped(Exception):
    """The work cannot go on, and the message says why. The run ends with what it knows so far."""


class OutOfTime(Stopped):
    def __init__(self, message: str = "the time ran out") -> None:
        super().__init__(message)


class WorkerDied(Stopped):
    def __init__(self, message: str = "a worker process died, perhaps for want of memory") -> None:
        super().__init__(message)


def shortage_in(error: BaseException | None) -> str | None:
    """What the machine ran short of, if that is behind this error. It says nothing of the input."""
    seen = set()  # an error that is raised again can be its own context
    while error is not None and id(error) not in seen:
        if shortage := _shortage_named_by(error):
            return shortage
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return None


def _shortage_named_by(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return _NO_MEMORY
    if isinstance(error, OSError) and error.errno is not None:
        return _SHORTAGES_BY_NUMBER.get(error.errno)
    # A `ValueError`, such as `BadInput`, may quote the user's text.
    said = "" if isinstance(error, ValueError) else str(error).lower()
    return next((name for words, name in _SHORTAGES_BY_WORDS.items() if words in said), None)
