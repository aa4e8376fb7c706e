"""Choose among ids, as `claims --only` and `theorems` do."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from sudoku_models import BadInput


def selected(ids: Sequence[str], only: Sequence[str], noun: str) -> set[str]:
    """What these ids or globs name, or else all. `a` names `a-1` and `a-2`, unless it is an id."""
    chosen: set[str] = set()
    for pattern in [only] if isinstance(only, str) else only or ["*"]:
        matches = [id_ for id_ in ids if fnmatchcase(id_, pattern)]
        matches = matches or [id_ for id_ in ids if id_.startswith(f"{pattern}-")]
        if not matches:
            raise BadInput(f"no {noun} has the id {pattern!r}")
        chosen.update(matches)
    return chosen
