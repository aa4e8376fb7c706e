"""Winning moves and nimbers by search. A game's nimber is the exclusive or of its parts'."""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from operator import xor

from sudoku_models import Game, Move
from sudoku_models.games import Ending
from sudoku_verify.runtime.deadline import NEVER, Deadline, Progress, silent
from sudoku_verify.search.games.search import OutOfReach
from sudoku_verify.search.kernel.nimbers import Nimbers
from sudoku_verify.search.kernel.shapes import Shapes
from sudoku_verify.search.nimbers.graph import ConflictGraph

MAX_PART = 128
MAX_POSITIONS = 50_000_000

MOST_SMALL = 13
"""Up to this many moves, the plain mex of all options is quicker than keeping bounds."""
LEAST_SHAPED = 26
"""Late in a game few parts share a shape, so only a large one repays the cost."""

_TABLE_ENTRIES = 1 << 24
"""Each takes 24 bytes."""


def has_nimbers(game: Game) -> bool:
    """Mirrors need the same: alternate turns, and a win for whoever moves last."""
    return game.alternates and game.ending is Ending.USUAL


class NimberSearch:
    """For the parts of one position, the largest last. The `limit` counts positions expanded."""

    def __init__(
        self,
        parts: list[ConflictGraph],
        deadline: Deadline = NEVER,
        progress: Progress = silent,
        limit: int = MAX_POSITIONS,
        most_small: int = MOST_SMALL,
        least_shaped: int = LEAST_SHAPED,
    ) -> None:
        self._deadline, self._progress, self._limit, self._work = deadline, progress, limit, 0
        self._parts, self._games, self._nimbers = parts, [], dict[int, int]()
        for part in parts:
            conflicts = list(part.conflicts)
            shape = Shapes(conflicts).shape
            game = Nimbers(conflicts, most_small, least_shaped, _TABLE_ENTRIES, shape, self._tick)
            self._games.append(game)

    def winning_moves(self) -> Iterator[Move]:
        """Each move that leaves its part with the nimber of all the others together.

        The largest part comes first, since its own nimber is not needed for that.
        """
        for index, part in reversed(list(enumerate(self._parts))):
            others = self.nimber(without=index)
            options = zip(part.moves, part.conflicts, strict=True)
            for move, taken in sorted(options, key=lambda option: -option[1].bit_count()):
                self._deadline.check()
                if self._games[index].has_nimber(part.everything ^ taken, others):
                    yield move

    def nimber(self, without: int | None = None) -> int:
        """That of the whole position, or of all but one part."""
        return reduce(xor, (self._of_part(i) for i in range(len(self._parts)) if i != without), 0)

    def _of_part(self, index: int) -> int:
        if index not in self._nimbers:
            game, moves = self._games[index], self._parts[index].everything
            self._nimbers[index] = next(value for value in count() if game.has_nimber(moves, value))
        return self._nimbers[index]

    def _tick(self, positions: int) -> None:
        self._deadline.check()
        self._work += positions
        if self._work >= self._limit:
            raise OutOfReach(f"the search reached its limit of {self._limit:,} positions")
        self._progress(f"{self._work:,} positions")
