"""Spoilers for Solver to play against: the built-in ones, and a user's own."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from random import Random
from types import ModuleType

from sudoku_models import BadInput
from sudoku_models.infinite.board import KINDS, BoxHolds, InfiniteBoard, InfiniteMove
from sudoku_models.infinite.game import Spoiler, as_moves
from sudoku_models.infinite.position import InfinitePosition
from sudoku_models.infinite.solver import Agenda, witness
from sudoku_verify.runtime.errors import OutOfTime

FAR = 10**30
_ATTEMPTS = 12


class Scatterer:
    """Plays at random near `centre`, in an area that grows as Solver's does."""

    def __init__(self, seed: int, centre: int = 0) -> None:
        self._random, self._centre = Random(seed), centre

    def __call__(self, position: InfinitePosition) -> InfiniteMove:
        reach = 2 + int(len(position) ** 0.25)
        while True:
            numbers = (
                self._random.randint(1, axis.size)
                if axis.size
                else self._centre + axis.value(self._random.randrange(reach))
                for axis in position.board.axes.values()
            )
            if position.allows(move := InfiniteMove(*numbers)):
                return move
            reach *= 2


class Attacker:
    """Makes the move that Solver plans illegal, without meeting her requirement for her."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._agenda: Agenda | None = None

    def __call__(self, position: InfinitePosition) -> InfiniteMove:
        self._agenda = self._agenda or Agenda(position)
        target = self._agenda.first_unmet()
        planned = witness(position, target)
        for attempt in range(_ATTEMPTS):
            # Moves that differ in a single coordinate always conflict.
            coordinate = self._random.choice(KINDS[type(target)])
            axis = position.board.axes[coordinate]
            value = axis.value(self._random.randrange(axis.size or 2 << attempt))
            move = planned._replace(**{coordinate: value})
            if move != planned and position.allows(move):
                return move
        return position.spare_move()


class Hoarder:
    """Puts the label 0 in box after box, outwards from the first, to shut it out of the lines."""

    def __init__(self) -> None:
        self._boxes: Iterator[BoxHolds] | None = None

    def __call__(self, position: InfinitePosition) -> InfiniteMove:
        self._boxes = self._boxes or _boxes_outwards(position.board, label=0)
        return witness(position, next(box for box in self._boxes if not position.meets(box)))


def _boxes_outwards(board: InfiniteBoard, label: int) -> Iterator[BoxHolds]:
    bands, stacks = board.axes["band"], board.axes["stack"]
    for ring in count():
        tall, wide = (min(ring + 1, axis.size or ring + 1) for axis in (bands, stacks))
        below = [(ring, stack) for stack in range(wide)] if ring < tall else []
        beside = [(band, ring) for band in range(tall)] if ring < wide else []
        for band, stack in below + beside:
            yield BoxHolds(bands.value(band), stacks.value(stack), label)


BUILT_IN: dict[str, Callable[[int], Spoiler]] = {
    "random": Scatterer,
    "attack": Attacker,
    "hoard": lambda _: Hoarder(),
    "far": lambda seed: Scatterer(seed, FAR),
}


def spoiler_from(spoiler: str | Spoiler, seed: int) -> Spoiler:
    """A built-in Spoiler by name, a function named `FILE.py:NAME` or `MODULE:NAME`, or itself."""
    if isinstance(spoiler, str) and spoiler in BUILT_IN:
        return BUILT_IN[spoiler](seed)
    function = _load(spoiler) if isinstance(spoiler, str) else spoiler
    if not callable(function):
        raise BadInput(f"the Spoiler {spoiler!r} is not a function")

    def guarded(position: InfinitePosition) -> object:
        with _blaming(f"Spoiler fails at move {len(position) + 1}"):
            return as_moves(function(position))

    return guarded


def _load(reference: str) -> object:
    place, _, name = reference.rpartition(":")
    if not place or not name:
        choices = f"{', '.join(BUILT_IN)}, FILE.py:FUNCTION or MODULE:FUNCTION"
        raise BadInput(f"there is no Spoiler {reference!r}; give {choices}")
    file = Path(place if place.endswith(".py") else f"{place}.py")
    with _blaming(f"cannot load the Spoiler {reference}"):
        is_file = place.endswith(".py") or file.is_file()
        module = _module_in(file) if is_file else import_module(place)
    if not hasattr(module, name):
        raise BadInput(f"{place} has no function {name}")
    return getattr(module, name)


def _module_in(file: Path) -> ModuleType:
    spec = spec_from_file_location(f"_spoiler_{file.stem}", file)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    # Dataclasses look their module up by name.
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _blaming(context: str) -> Iterator[None]:
    """What goes wrong in a user's code is bad input, and not a fault of ours."""
    try:
        yield
    except OutOfTime:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{context}: {type(error).__name__}: {error}") from error
