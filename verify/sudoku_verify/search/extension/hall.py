"""Counting arguments, which stall a SAT solver and which a matching finds at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.matching import hall_sets
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.steps import Hall
from sudoku_verify.search.layout import bits

_MOST_EDGES = 4_000_000


def deduce(pencil: Pencil, deadline: Deadline) -> bool:
    """Take forced moves and Hall steps until none is left. True if they reach a contradiction."""
    while not pencil.force(deadline):
        steps = _smallest_first(_within_units(pencil, deadline))
        if not (steps and steps[0].is_contradiction):
            steps = _smallest_first([*_within_labels(pencil, deadline), *steps])
        if not steps:
            return False
        for step in steps:
            if step.is_contradiction:
                pencil.steps.append(step)
                return True
            if barred := list(filter(pencil.allows, step.bars(pencil.layout))):
                pencil.steps.append(step)
                for move in barred:
                    pencil.bar(move)
    return True


def _smallest_first(steps: Iterable[Hall]) -> list[Hall]:
    return sorted(steps, key=lambda step: (not step.is_contradiction, len(step.needs)))


def _within_units(pencil: Pencil, deadline: Deadline) -> Iterator[Hall]:
    """A unit's empty cells must be matched with the labels that it lacks."""
    layout = pencil.layout
    for unit, members in enumerate(layout.units):
        deadline.check()
        cells = [cell for cell in members if cell not in pencil.placed]
        labels = range(layout.holds(unit, 0), layout.holds(unit + 1, 0))
        yield from _steps([pencil.marks[cell] for cell in cells], cells, labels, of_cells=True)


def _within_labels(pencil: Pencil, deadline: Deadline) -> Iterator[Hall]:
    """A label must match the rows that lack it with the columns, and so for any two families."""
    layout = pencil.layout
    pairs = list(combinations(enumerate(layout.partitions), 2))
    if len(pairs) * sum(labels.bit_count() for labels in pencil.marks) > _MOST_EDGES:
        return
    places: list[list[list[int]]] = [[] for _ in range(layout.side)]
    for labels, units in zip(pencil.marks, layout.units_of, strict=True):
        deadline.check()
        for label in bits(labels):
            places[label].append(units)
    for label in range(layout.side):
        for (i, _), (j, family) in pairs:
            deadline.check()
            graph: dict[int, int] = {}
            for units in places[label]:
                graph[units[i]] = graph.get(units[i], 0) | 1 << units[j] - family.start
            left = [layout.holds(unit, label) for unit in graph]
            first, end = layout.holds(family.start, label), layout.holds(family.stop, label)
            yield from _steps(list(graph.values()), left, range(first, end, layout.side))


def _steps(
    graph: list[int], left: Sequence[int], right: Sequence[int], *, of_cells: bool = False
) -> Iterator[Hall]:
    """The Hall steps of a graph whose vertices stand for these requirements."""
    for members, reach in hall_sets(graph):
        step = Hall([left[i] for i in members], [right[i] for i in bits(reach)])
        # The complement may say the same in fewer words: a hidden pair for a naked seven. But
        # cells with too few labels between them are the contradiction that people know.
        if 2 * len(members) > len(left) and not (of_cells and step.is_contradiction):
            others = {i for neighbours in graph for i in bits(neighbours & ~reach)}
            step = Hall([right[i] for i in sorted(others)], sorted({*left} - {*step.needs}))
        yield step
