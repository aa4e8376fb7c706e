"""Complete a few clues with no solver, by permuting the lines of solutions that are known."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice, product
from operator import or_
from random import Random

from sudoku_models import Cell
from sudoku_verify.commands.unextendable.classes import packing
from sudoku_verify.commands.unextendable.grid import Clue, Clues, Grid, Labels
from sudoku_verify.commands.unextendable.pool import Pool
from sudoku_verify.search.layout import bits

_MOST_TRIES = 2000
_VARIATIONS, _SWAPS_A_VARIATION = 16, 30


def variations(grid: Grid, solution: Labels) -> Pool:
    """Solutions less regular than this one, and so with more kinds of position in them.

    Each step swaps two labels throughout a chain: the cells with either label that one such cell
    is linked to by units. Every unit then swaps both of its own or neither.
    """
    pool, random, labels = Pool(grid), Random(0), list(solution)
    for _ in range(_VARIATIONS):
        for _ in range(_SWAPS_A_VARIATION):
            first = random.randrange(len(labels))
            pair = labels[first], random.choice(grid.board.labels)
            either = sum(1 << cell for cell, label in enumerate(labels) if label in pair)
            chain, newest = 0, 1 << first
            while newest:
                chain |= newest
                newest = reduce(or_, (grid.peers[cell] for cell in bits(newest))) & either & ~chain
            for cell in bits(chain):
                labels[cell] = sum(pair) - labels[cell]
        pool.add(tuple(labels))
    return pool


def image_with(clues: Clues, pool: Pool, index: int) -> Labels | None:
    """An image of that solution which completes the clues. The board must have only boxes.

    It seeks cells that share lines, blocks and labels just as the clues do. None proves nothing.
    """
    grid, board = pool.grid, pool.grid.board

    def related(clue: Clue, earlier: Clue, place: int) -> int:
        """The cells that are to `place` as the clue is to the earlier one."""
        alike = pool.cells_like(index, place)
        mask = alike if clue[-1] == earlier[-1] else ~alike
        for axis, block in enumerate(board.box_shape):
            at, slices = grid.cells[place][axis] - 1, grid.slices[axis]
            band = sum(slices[at - at % block :][:block])
            if clue[axis] == earlier[axis]:
                mask &= slices[at]
            elif (clue[axis] - 1) // block == (earlier[axis] - 1) // block:
                mask &= band ^ slices[at]
            else:
                mask &= ~band
        return mask

    def tries(places: list[int]) -> Iterator[list[int]]:
        yield places
        mask = grid.everywhere
        for earlier, place in zip(clues, places, strict=False):
            mask &= related(clues[len(places)], earlier, place)
        for place in bits(mask):
            yield from tries([*places, place])

    for places in islice(tries([]), _MOST_TRIES):
        if len(places) == len(clues):
            cells = [grid.cells[place] for place in places]
            lines = [
                _lines_onto(clues, cells, axis, block, board.side)
                for axis, block in enumerate(board.box_shape)
            ]
            return tuple(pool.solutions[index][grid.number[cell]] for cell in product(*lines))
    return None


def _lines_onto(clues: Clues, cells: list[Cell], axis: int, block: int, side: int) -> list[int]:
    """The permutation that takes the clues' lines to the cells'. Both pack in the same way."""
    there, back = (
        packing(tuple(each[axis] for each in some), frozenset(), block, side)
        for some in (clues, cells)
    )
    return [back.index(line) + 1 for line in there]
