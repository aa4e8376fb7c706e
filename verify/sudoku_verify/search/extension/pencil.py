"""Pencil marks: the labels still possible in each cell, and the steps that led there."""

from collections.abc import Iterable, Iterator

from attrs import define

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.steps import Forced, Relabel, Step, Stuck
from sudoku_verify.search.layout import Layout, bits, lowest


@define
class Pencil:
    """Sets of labels are bit masks. A filled cell has no marks."""

    layout: Layout
    placed: dict[int, int]
    """The move in each filled cell."""
    marks: list[int]
    lacks: list[int]
    """The labels that each group does not hold yet. Only a unit has to get them."""
    steps: list[Step]

    @classmethod
    def of(cls, layout: Layout, clues: Iterable[int]) -> "Pencil":
        """The marks of a legal position."""
        every = (1 << layout.side) - 1
        placed = {(clue - 1) // layout.side: clue for clue in clues}
        lacks = [every] * len(layout.groups)
        for cell, clue in placed.items():
            for group in layout.groups_of[cell]:
                lacks[group] &= ~(1 << (clue - 1) % layout.side)
        marks = [0 if cell in placed else every for cell in range(layout.size)]
        for cells, labels in zip(layout.groups, lacks, strict=True):
            if labels != every:
                for cell in cells:
                    marks[cell] &= labels
        return cls(layout, placed, marks, lacks, [])

    def branch(self) -> "Pencil":
        """A copy with no steps of its own yet."""
        return Pencil(self.layout, dict(self.placed), self.marks[:], self.lacks[:], [])

    @property
    def is_full(self) -> bool:
        return len(self.placed) == self.layout.size

    def allows(self, move: int) -> bool:
        cell, label = divmod(move - 1, self.layout.side)
        return bool(self.marks[cell] >> label & 1)

    def place(self, move: int) -> None:
        cell, label = divmod(move - 1, self.layout.side)
        marks, others = self.marks, ~(1 << label)
        self.placed[cell], marks[cell] = move, 0
        for group in self.layout.groups_of[cell]:
            self.lacks[group] &= others
            for peer in self.layout.groups[group]:
                marks[peer] &= others

    def bar(self, move: int) -> None:
        cell, label = divmod(move - 1, self.layout.side)
        self.marks[cell] &= ~(1 << label)

    def open_ways(self) -> dict[int, list[int]]:
        """The possible moves for each slot that is not yet taken. The requirements come first."""
        layout = self.layout
        ways: dict[int, list[int]] = {c: [] for c in range(layout.size) if c not in self.placed}
        for group, labels in enumerate(self.lacks):
            ways.update((layout.holds(group, label), []) for label in bits(labels))
        for cell, labels in enumerate(self.marks):
            firsts = [layout.holds(group, 0) for group in layout.groups_of[cell]] if labels else []
            for label in bits(labels):
                ways[cell].append(move := cell * layout.side + label + 1)
                for first in firsts:
                    ways[first + label].append(move)
        return ways

    def force(self, deadline: Deadline) -> bool:
        """Play forced moves until none is left. True if a requirement gets stuck on the way.

        Going in rounds finds the contradiction with the shortest chain behind it.
        """
        while True:
            deadline.check()
            forced = []
            for step in self._urgent():
                if isinstance(step, Stuck):
                    self.steps.append(step)
                    return True
                forced.append(step)
            if not forced:
                return False
            for step in forced:
                if self.allows(step.move):
                    self.place(step.move)
                    self.steps.append(step)

    def _urgent(self) -> Iterator[Forced | Stuck]:
        """The requirements with one way left, or none."""
        layout, marks, side = self.layout, self.marks, self.layout.side
        for cell, labels in enumerate(marks):
            if not labels & (labels - 1) and cell not in self.placed:
                yield Forced(cell * side + labels.bit_length(), cell) if labels else Stuck(cell)
        for unit, cells in enumerate(layout.units):
            lacks, once, twice = self.lacks[unit], 0, 0
            for cell in cells if lacks else ():
                twice |= once & marks[cell]
                once |= marks[cell]
            for label in bits(lacks & ~twice):
                requirement = layout.holds(unit, label)
                move = next(filter(self.allows, layout.ways(requirement)), None)
                yield Stuck(requirement) if move is None else Forced(move, requirement)

    def name_labels(self) -> bool:
        """Put unused labels where only those can go, which spares a search their permutations.

        True if any was placed.
        """
        layout, side, before = self.layout, self.layout.side, len(self.placed)
        used = sum({1 << (move - 1) % side for move in self.placed.values()})
        # On jigsaws the central region gave proofs half as long as the first row did.
        centre = layout.units_of[layout.size // 2][-1]
        for cell in layout.units[centre]:
            if self.marks[cell] and not self.marks[cell] & used:
                label = lowest(self.marks[cell])
                used |= 1 << label
                self.place(move := cell * side + label + 1)
                self.steps.append(Relabel(move))
        return len(self.placed) > before
