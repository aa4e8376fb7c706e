"""Go through the positions by number of clues, one for each class, until one has no solution."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from sudoku_models import Move, Position
from sudoku_verify.evidence.certificates import move_lists
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.stages import Stages
from sudoku_verify.search.minima.batches import Clues, complete_batch, link_batch
from sudoku_verify.search.minima.merging import one_of_each_class

# Large batches share more solutions, and many batches keep more workers busy.
SMALLEST_BATCH, LARGEST_BATCH, BATCHES_WANTED = 128, 512, 32


class Spoiled(Exception):
    """The search has come to a size at which some positions have no solution."""

    def __init__(self, positions: list[Position]) -> None:
        self.positions = positions


class Search:
    """From a start that is extendable, and that some legal moves spoil.

    Going over the same ground again costs little, since every batch is in the checkpoint.
    """

    def __init__(self, start: Position, stages: Stages, *, all_classes: bool) -> None:
        self.start, self.stages, self.all_classes = start, stages, all_classes
        self.safe = 0
        """Every position with this many further clues, or fewer, has been completed."""
        self.classes = {0: 1}
        """How many classes have been listed, by their number of further clues."""

    def smallest(self) -> list[Position]:
        """A smallest unextendable position, or one of each class."""
        try:
            for _ in self._lines(None):
                pass
        except Spoiled as spoiled:
            return spoiled.positions
        raise Disagreement("the search has run out of positions, though one is unextendable")

    def lower_bound(self, clues: int, solution: Position) -> Iterator[Any]:
        """The evidence that nothing smaller spoils the start, which has this solution.

        Its lines come as they are found. If something smaller does, this raises `Spoiled`.
        """
        start = self.start
        if most := clues - len(start.moves) - 1:
            yield from self._lines(most)
        else:
            yield {"solutions": [[move.label for move in solution]]}
            yield {"class": move_lists(start), "uses": [0]}

    def _lines(self, most: int | None) -> Iterator[Any]:
        """Complete the positions with up to `most` further clues."""
        level: list[Clues] = [()]
        for further in count(1):
            size = len(self.start.moves) + further
            for lines in self._complete(level, size):
                yield from lines if further == most else ()
            self.safe = max(self.safe, further)
            if further == most or not level:
                return
            following: set[Clues] = set()
            for batch in self._run(f"listing {size}-clue classes", link_batch, level):
                following.update(map(_clues, batch["following"]))
                yield from batch["lines"]
            level = sorted(following)
            self.classes[further] = len(level)

    def _complete(self, level: list[Clues], size: int) -> Iterator[list[Any]]:
        title = f"{'sifting' if self.all_classes else 'completing'} {size}-clue positions"
        spoiled: set[Clues] = set()
        job = partial(complete_batch, all_spoiled=self.all_classes)
        for batch in self._run(title, job, level):
            spoiled.update(map(_clues, batch["spoiled"]))
            if not spoiled:
                yield batch["lines"]
            elif not self.all_classes:
                break
        if spoiled:
            positions = (_with(self.start, added) for added in sorted(spoiled))
            raise Spoiled([*one_of_each_class(self.start, positions, self.stages.deadline)])

    def _run(self, title: str, job: Callable[..., Any], level: list[Clues]) -> Iterator[Any]:
        size = min(max(len(level) // BATCHES_WANTED, SMALLEST_BATCH), LARGEST_BATCH)
        batches = (level[i : i + size] for i in range(0, len(level), size))
        return self.stages.run(title, partial(job, self.start), batches)


def _with(start: Position, added: Clues) -> Position:
    return Position(start.board, start.moves.union(Move.of(*clue) for clue in added))


def _clues(value: list[list[int]]) -> Clues:
    return tuple(map(tuple, value))
