"""Notice Python code that keeps state between calls, since no table of its answers is then true.

No test can rule out all state: a clock or a file is out of sight. So a proof still assumes it.
"""

import gc
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from io import IOBase
from itertools import chain, product
from logging import Logger
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from sudoku_models import Board, Move, Position
from sudoku_verify.runtime.deadline import Deadline

T = TypeVar("T")

_VALUES = (int, float, str, bytes, range, type(None), Enum, Board, Move, Position, IOBase, Logger)
_OUR_PACKAGES = {"sudoku_models", "sudoku_verify", "attr", "attrs"}
_CALLS_ALL_WATCHED = 50
_CALLS_REPEATED = 300
_FURTHER_CALLS_FOR_A_TABLE = 20_000
"""That covers every pair of moves on the 4x4 board."""

Call = tuple[Callable[..., object], tuple[object, ...], object]
"""A function, its arguments, and its answer."""


class KeepsState(Exception):
    def __init__(self, sign: str) -> None:
        self.sign = sign
        super().__init__(
            f"the strategy keeps state between calls ({sign}), so one call says nothing of the"
            " next. Work it out from the arguments instead; for a cache, use functools.cache"
        )


class Watch:
    """Calls into the code of `subject`, and raises `KeepsState` at any sign of state.

    It keeps a sample of the calls, of at most `kept`, to make again.
    """

    def __init__(self, subject: object, deadline: Deadline, kept: int = _CALLS_REPEATED) -> None:
        self._subject, self._pristine = subject, snapshot(subject)
        self._deadline, self._kept = deadline, kept
        self._calls = 0
        self._sample: list[Call] = []
        self._random = random.Random(0)

    def ask(self, function: Callable[..., T], *arguments: object) -> T:
        answer = function(*arguments)
        if len(self._sample) < self._kept:
            self._sample.append((function, arguments, answer))
        elif (place := self._random.randrange(self._calls)) < self._kept:
            self._sample[place] = (function, arguments, answer)
        self._count()
        return answer

    def confirm(self, further: int = 0) -> None:
        """Before a verdict, make the calls again in two other orders, and then `further` ones."""
        calls = self._sample
        if 2 * len(calls) ** 2 <= further:
            more = list(chain.from_iterable(product(calls, repeat=2)))
        else:
            more = self._random.choices(calls, k=further) if calls else []
        shuffled = self._random.sample(calls, len(calls))
        for function, arguments, answer in chain(reversed(calls), shuffled, more):
            self._deadline.check()
            if function(*arguments) != answer:
                raise KeepsState("it gives two answers to one question")
        self._look()

    def _count(self) -> None:
        """A snapshot costs about a call for every ten values, so this takes a tenth of the work."""
        self._calls += 1
        if self._calls <= _CALLS_ALL_WATCHED or self._calls % (len(self._pristine) + 100) == 0:
            self._look()

    def _look(self) -> None:
        for before, (name, value) in zip(self._pristine, snapshot(self._subject), strict=False):
            if before != (name, value):
                raise KeepsState(f"{name} changes")


def require_fixed_answers(
    subject: object, answer: Callable[[T], object], questions: Sequence[T], deadline: Deadline
) -> None:
    """For code that is judged by the table of its answers to all of these questions."""
    table = [answer(question) for question in questions]
    # A cache is full by now, so whatever changes after this is state.
    watch = Watch(subject, deadline, kept=len(questions))
    if [watch.ask(answer, question) for question in questions] != table:
        raise KeepsState("it gives two answers to one question")
    watch.confirm(_FURTHER_CALLS_FOR_A_TABLE)


def snapshot(subject: object) -> list[tuple[str, object]]:
    """All that `subject` can reach by attributes, closures and globals, each under a near name."""
    found: list[tuple[str, object]] = []
    places: dict[int, tuple[int, object]] = {}
    pending: list[tuple[str, object]] = [("the strategy", subject)]
    while pending:
        name, value = pending.pop()
        if isinstance(value, _VALUES):
            found.append((name, value))
        elif id(value) in places:
            found.append((name, places[id(value)][0]))
        else:
            places[id(value)] = (len(found), value)  # held, so that its id is not used again
            parts = [(f"`{key}`" if key else name, part) for key, part in _parts(value)]
            found.append((name, (type(value), len(parts), _inner_state(value))))
            pending += parts
    return [*found, ("the state of `random`", random.getstate())]


def _parts(value: Any) -> Iterator[tuple[str | None, object]]:
    if isinstance(value, FunctionType):
        yield from _parts_of_function(value)
    elif isinstance(value, type):
        for owner in value.__mro__:
            if not _is_library(owner.__module__):
                yield from (pair for pair in vars(owner).items() if not _is_pythons_own(*pair))
    elif hasattr(type(value), "cache_info"):
        yield None, value.__wrapped__
    elif isinstance(value, dict):
        yield from ((None, part) for pair in value.items() for part in pair)
        yield from getattr(value, "__dict__", {}).items()
    elif not isinstance(value, ModuleType):
        attributes = getattr(value, "__dict__", {})
        yield from ((None, part) for part in gc.get_referents(value) if part is not attributes)
        yield from attributes.items()


def _parts_of_function(function: FunctionType) -> Iterator[tuple[str | None, object]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has no value yet
            yield name, cell.cell_contents
    yield from ((None, each) for each in (function.__defaults__, function.__kwdefaults__))
    yield from vars(function).items()
    if _is_library(function.__globals__.get("__name__", "")):
        return
    names = list(dict.fromkeys(_names_in(function.__code__)))
    scopes = [function.__globals__]
    for scope in scopes:
        for name in filter(scope.__contains__, names):
            yield name, (value := scope[name])
            is_users = isinstance(value, ModuleType) and not _is_library(value.__name__)
            if is_users and all(vars(value) is not seen for seen in scopes):
                scopes.append(vars(value))


def _inner_state(value: Any) -> object:
    """What an object that is written in C holds, beside other objects."""
    if isinstance(value, random.Random):
        return value.getstate() if not isinstance(value, random.SystemRandom) else object()
    if isinstance(value, Iterator):
        return object()  # no snapshot shows how far it has gone, so no two may be equal
    with suppress(TypeError, ValueError):
        return bytes(memoryview(value))
    return None


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    return package in _OUR_PACKAGES or package in sys.stdlib_module_names


def _is_pythons_own(name: str, value: object) -> bool:
    return name.startswith(("__", "_abc_")) and not isinstance(value, FunctionType)
