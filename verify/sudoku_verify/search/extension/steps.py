"""The steps of a refutation, in a layout's numbers, and their form in a certificate."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from sudoku_verify.search.layout import Layout


@frozen
class Forced:
    move: int
    requirement: int


@frozen
class Relabel:
    move: int


@frozen
class Suppose:
    move: int
    steps: "Sequence[Step]"


@frozen
class Hall:
    """Every way to meet one of the `needs` meets one of the `covers`."""

    needs: Sequence[int]
    covers: Sequence[int]

    @property
    def is_contradiction(self) -> bool:
        return len(self.covers) < len(self.needs)

    def bars(self, layout: Layout) -> set[int]:
        """The moves that would take a cover away from the needs."""
        return set().union(*map(layout.ways, self.covers)).difference(*map(layout.ways, self.needs))


@frozen
class Stuck:
    requirement: int


@frozen
class Resolve:
    premises: Sequence[int]
    lemmas: Sequence[list[list[int]]]


Step = Forced | Relabel | Suppose | Hall | Stuck | Resolve


def as_evidence(layout: Layout, steps: Iterable[Step]) -> Iterator[Any]:
    """The lines that `sudoku_check.refute` follows."""
    name = layout.requirement_name
    for step in steps:
        match step:
            case Forced(move, requirement):
                yield ["forced", layout.move(move).as_list(), name(requirement)]
            case Relabel(move):
                yield ["relabel", layout.move(move).as_list()]
            case Suppose(move, inner):
                yield ["suppose", layout.move(move).as_list(), [*as_evidence(layout, inner)]]
            case Hall(needs, covers):
                yield ["hall", [*map(name, needs)], [*map(name, covers)]]
            case Stuck(requirement):
                yield ["stuck", name(requirement)]
            case Resolve(premises, lemmas):
                yield ["resolve", [*map(name, premises)]]
                yield from lemmas
