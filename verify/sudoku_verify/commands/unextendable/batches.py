"""The two jobs of a worker. Each takes a batch of classes, and returns plain JSON.

Each starts afresh, so what it returns does not depend on who runs it, or after what.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sudoku_models import Position
from sudoku_verify.commands.unextendable.classes import Classes
from sudoku_verify.commands.unextendable.completer import Completer
from sudoku_verify.commands.unextendable.grid import Clue, Clues
from sudoku_verify.commands.unextendable.pool import Pool
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import bits, lowest


def link(start: Position, batch: Sequence[Clues], deadline: Deadline) -> dict[str, Any]:
    """Add each move to each class, and find the symmetry that leads on to a class again."""
    classes = Classes(start)
    lines, following = [], set()
    for added in batch:
        deadline.check()
        links = []
        for move in classes.moves(added):
            name, symmetry = classes.canonical((*added, move))
            following.add(name)
            links.append([move, symmetry])
        lines.append({"class": classes.start + added, "links": links})
    return {"lines": lines, "following": sorted(following)}


def complete(
    start: Position, batch: Sequence[Clues], deadline: Deadline, *, all_spoiled: bool = False
) -> dict[str, Any]:
    """Complete each class with each further move, until that fails, or to the end if asked.

    The classes must be extendable. One solution serves many moves, and many classes.
    """
    classes = Classes(start)
    pool, completer = Pool(classes.grid), Completer(classes.grid, start, deadline)
    lines, spoiled = [], set()
    for added in batch:
        deadline.check()
        clues = classes.start + added
        unseen = _Unseen(classes, added)
        uses = []
        for index in bits(pool.completing(clues)):
            if unseen.strike_off(pool, index):
                uses.append(index)
                if not unseen:
                    break
        while moves := list(unseen.compatible()):
            if solution := completer.complete(clues, moves):
                uses.append(pool.add(solution))
                unseen.strike_off(pool, uses[-1])
                continue
            spoiled.add(classes.canonical((*added, moves[0]))[0])
            if not all_spoiled:
                return {"lines": [], "spoiled": sorted(spoiled)}
            unseen.drop(moves[0])
        lines.append({"class": clues, "uses": uses})
    return {"lines": [{"solutions": pool.solutions}, *lines], "spoiled": sorted(spoiled)}


class _Unseen:
    """The legal moves of one position that no solution has yet been seen to contain."""

    def __init__(self, classes: Classes, added: Clues) -> None:
        clues = classes.start + added
        self._grid = classes.grid
        self._alike = classes.alike_cells(added)
        self._cells = self._grid.legal_cells(clues)
        self._holder = {clue[-1]: self._grid.number[clue[:-1]] for clue in clues}

    def __bool__(self) -> bool:
        return any(self._cells.values())

    def strike_off(self, pool: Pool, index: int) -> bool:
        """Take out the moves of a completion, and those alike. Says whether there were any."""
        rest, struck = self._grid.everywhere, False
        # The unused label comes last, and has the cells that the used ones leave.
        for label, unseen in self._cells.items():
            cells = pool.cells_like(index, self._holder[label]) if label in self._holder else rest
            rest ^= cells
            while cells := cells & unseen:
                self._cells[label] = unseen = unseen & ~self._alike[cells.bit_length() - 1]
                struck = True
        return struck

    def drop(self, move: Clue) -> None:
        self._cells[move[-1]] &= ~self._alike[self._grid.number[move[:-1]]]

    def compatible(self) -> Iterator[Clue]:
        """The first unseen move, and as many more as are legal together."""
        taken = 0
        for label, cells in self._cells.items():
            while cells := cells & ~taken:
                cell = lowest(cells)
                yield (*self._grid.cells[cell], label)
                taken |= 1 << cell
                cells &= ~(self._alike[cell] | self._grid.peers[cell])
