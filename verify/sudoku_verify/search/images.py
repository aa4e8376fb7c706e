"""Complete a few clues with no guessing, by permuting the lines of solutions that are known.

This is for a cube, where three clues can stall any solver, and where symmetries are many.
The board must have only boxes. A solution is the label of every cell, row by row.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from sudoku_verify.search.layout import Layout
from sudoku_verify.search.symmetry import Symmetry, identity, whole

_MOST_TRIES = 2000
_VARIATIONS, _SWAPS_A_VARIATION = 16, 30


def variations(layout: Layout, solution: bytes) -> Iterator[bytes]:
    """Solutions less regular than this one, and so with more kinds of position in them.

    Each step swaps two labels throughout a chain: the cells with either label that one such cell
    is linked to by groups. Every group then swaps both of its own or neither.
    """
    random, labels = Random(0), bytearray(solution)
    for _ in range(_VARIATIONS):
        for _ in range(_SWAPS_A_VARIATION):
            chain = [random.randrange(layout.size)]
            pair = labels[chain[0]], random.choice(layout.board.labels)
            for cell in chain:
                peers = {peer for group in layout.groups_of[cell] for peer in layout.groups[group]}
                chain += sorted({peer for peer in peers if labels[peer] in pair} - {*chain})
            for cell in chain:
                labels[cell] = sum(pair) - labels[cell]
        yield bytes(labels)


def image_with(layout: Layout, clues: list[int], solution: bytes) -> bytes | None:
    """An image of the solution that completes the clues, with its labels renamed.

    It seeks cells that share lines, blocks and labels just as the clues do. None proves nothing.
    """
    shape, same = layout.board.box_shape, identity(layout.board)
    wanted = [tuple(layout.move(clue).as_list()) for clue in clues]
    offered = [(*cell, label) for cell, label in zip(layout.cells, solution, strict=True)]

    def relation(one: tuple[int, ...], other: tuple[int, ...]) -> list[int]:
        lines = zip(one, other, (*shape, layout.side), strict=True)
        return [(i != j) + ((i - 1) // run != (j - 1) // run) for i, j, run in lines]

    def tries(found: list[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
        yield found
        fitting = offered
        for clue, move in zip(wanted, found, strict=False):
            needed = relation(wanted[len(found)], clue)
            fitting = [other for other in fitting if relation(other, move) == needed]
        for move in fitting:
            yield from tries([*found, move])

    for found in islice(tries([]), _MOST_TRIES):
        if len(found) == len(wanted):
            pairs = list(zip(wanted, found, strict=True))
            lines = [
                whole({clue[axis] - 1: move[axis] - 1 for clue, move in pairs}, run, layout.side)
                for axis, run in enumerate(shape)
            ]
            cells = Symmetry(same.axes, tuple(lines), same.labels).cells()
            return bytes(solution[cell] for cell in cells)
    return None
