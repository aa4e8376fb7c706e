"""Judge one claim by its evidence."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from sudoku_check import kinds
from sudoku_check.errors import Invalid, Malformed, require
from sudoku_check.rules import BOARD_FIELDS, board_of

# Evidence of the wrong shape trips one of these. That can only ever reject it.
_WRONG_SHAPE = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
_END = object()


@dataclass(frozen=True)
class Outcome:
    """A claim, its statement in words and, if the evidence was rejected, the reason."""

    claim: dict[str, Any]
    statement: str
    reason: str | None = None

    @property
    def valid(self) -> bool:
        return self.reason is None


def check_claim(claim: Any, evidence: Iterable[Any]) -> Outcome:
    """Follow the evidence, a stream of JSON values. Raises `Malformed` if the claim is no claim."""
    if not isinstance(claim, dict) or not isinstance(claim.get("kind"), str):
        raise Malformed("the claim must be an object with a kind")
    kind = _kind(claim["kind"])
    # A field that nobody reads would seem checked, and would not be.
    if unknown := claim.keys() - kind.FIELDS - BOARD_FIELDS - {"kind"}:
        raise Malformed(f"a {claim['kind']} claim has no field {min(unknown)!r:.40}")
    board = board_of(claim)
    try:
        statement = kind.statement(board, claim)
    except KeyError as missing:
        raise Malformed(f"the claim lacks {missing}") from None
    except (Invalid, *_WRONG_SHAPE) as error:
        raise Malformed(f"the claim makes no sense: {error}") from None
    lines = iter(evidence)
    try:
        kind.check(board, claim, lines)
        require(next(lines, _END) is _END, "more evidence follows the end of the proof")
    except Invalid as error:
        return Outcome(claim, statement, str(error))
    except StopIteration:
        return Outcome(claim, statement, "the evidence ends too soon")
    except _WRONG_SHAPE as error:
        return Outcome(claim, statement, f"the evidence has the wrong shape: {error!r:.120}")
    return Outcome(claim, statement)


@cache
def _kind(name: str) -> ModuleType:
    known = {module.name.replace("_", "-"): module.name for module in iter_modules(kinds.__path__)}
    if name == "strategy":
        raise Malformed("only Lean's checker reads this kind: use `sudoku-verify check --verified`")
    if name not in known:
        raise Malformed(f"unknown kind of claim {name!r:.40}; known: {', '.join(known)}")
    return import_module(f"{kinds.__name__}.{known[name]}")
