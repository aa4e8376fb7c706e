"""The two jobs of a worker. Each takes a batch of classes, and returns plain JSON.

Each starts afresh, so what it returns does not depend on who runs it, or after what. The checker
trusts none of this: a fault here can cost time or a rejected certificate, but proves nothing false.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from sudoku_models import Position
from sudoku_models.board import has_only_boxes
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.classes import Classes
from sudoku_verify.search.completion import complete
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.images import Images
from sudoku_verify.search.kernel.completer import Completer
from sudoku_verify.search.layout import Layout

Clue = tuple[int, ...]
"""A cell's coordinates, then a label, as checkpoints and certificates have a move."""
Clues = tuple[Clue, ...]

_GUESSES_A_CELL_FOR_MANY_MOVES = 2
_GUESSES_FOR_ONE_MOVE = 10_000


def link_batch(start: Position, batch: Sequence[Clues], deadline: Deadline) -> dict[str, Any]:
    """Add each move to each class, and find the symmetry that leads on to a class again."""
    classes = Classes(start)
    names, lines, following = _Names(classes.layout), [], set()
    for added in map(names.numbers, batch):
        deadline.check()
        links = []
        for move in classes.moves(added):
            name, symmetry = classes.canonical([*added, move])
            following.add(tuple(name))
            links.append([names.clue[move], symmetry])
        lines.append({"class": names.clues(classes.start + added), "links": links})
    return {"lines": lines, "following": list(map(names.clues, sorted(following)))}


def complete_batch(
    start: Position, batch: Sequence[Clues], deadline: Deadline, *, all_spoiled: bool = False
) -> dict[str, Any]:
    """Complete each class with each further move, until that fails, or to the end if asked.

    The classes must be extendable. One solution serves many moves, and many classes.
    """
    classes = Classes(start)
    names, source = _Names(classes.layout), _Solutions(classes.layout, deadline)
    solutions, lines, spoiled = [], [], set()
    for added in map(names.numbers, batch):
        deadline.check()
        clues, cover = classes.start + added, classes.cover(added)
        uses = cover.see_known()
        while moves := cover.compatible_moves():
            if solution := source.containing(clues, moves):
                solutions.append(list(solution))
                uses.append(cover.add(solution))
                continue
            spoiled.add(names.clues(classes.canonical([*added, moves[0]])[0]))
            if not all_spoiled:
                return {"lines": [], "spoiled": sorted(spoiled)}
            cover.drop(moves[0])
        lines.append({"class": names.clues(clues), "uses": cover.needed(uses)})
    return {"lines": [{"solutions": solutions}, *lines], "spoiled": sorted(spoiled)}


class _Names:
    """From moves' numbers to clues, and back."""

    def __init__(self, layout: Layout) -> None:
        self.clue = [(), *((*cell, x) for cell in layout.cells for x in layout.board.labels)]
        self._number = {clue: number for number, clue in enumerate(self.clue)}

    def clues(self, numbers: Iterable[int]) -> Clues:
        return tuple([self.clue[number] for number in numbers])

    def numbers(self, clues: Clues) -> list[int]:
        return [self._number[clue] for clue in clues]


class _Solutions:
    """The ways to find a solution, from the quickest to the surest."""

    def __init__(self, layout: Layout, deadline: Deadline) -> None:
        self._layout, self._deadline, self._seeds = layout, deadline, count()
        self._budget = _GUESSES_A_CELL_FOR_MANY_MOVES * layout.size
        # Told of no units, the completer watches only the cells. On a board that is nearly empty,
        # that is enough nine times in ten, and three times as fast.
        self._hasty = Completer(layout.side, layout.size, layout.groups, 0)
        is_cube = layout.board.dimensions > 2 and has_only_boxes(layout.board)
        first = self._decided([]) if is_cube else None
        self._images = Images(layout, first) if first else None

    def containing(self, clues: list[int], moves: list[int]) -> bytes | None:
        """One with the clues, the first move and perhaps more, though under other names."""
        needed, deadline, seed = [*clues, moves[0]], self._deadline, next(self._seeds)
        if self._images and (image := self._images.containing(needed)):
            return image
        found, *_ = self._hasty.search(
            clues + moves, (), (), 1, 1, self._budget, seed, deadline.check
        )
        while moves and not found:
            budget = self._budget if moves[1:] else _GUESSES_FOR_ONE_MOVE
            found, _, is_exhaustive, _ = complete(
                self._layout, clues + moves, budget=budget, seed=seed, deadline=deadline
            )
            moves = moves[: len(moves) // 2]
        if found:
            return found[0]
        # Where the reason is a matter of counting, guessing gives no answer.
        return None if is_exhaustive else self._decided(needed)

    def _decided(self, clues: list[int]) -> bytes | None:
        decision = decide(self._layout.position(clues), self._deadline)
        if isinstance(decision, Refuted):
            return None
        return bytes(move.label for move in decision.solution)
