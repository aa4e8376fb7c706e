"""Complete a sparse flat position by matchings, in two stages.

First each stack is labelled so that its boxes and columns are right. Then each band's labels move
within their columns until the rows are right too. Either stage splits a regular bipartite graph
into perfect matchings, which is to colour its edges. That always works on the empty board; clues
restrict the colours, and then it may fail.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from attrs import evolve

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.pencil import Pencil

_ATTEMPTS = 4
_MOVES_AN_EDGE = 40
_NOISE = 0.1

Edge = tuple[int, int, int]
"""Two ends, and the mask of the colours that the edge may take."""


def build_by_matchings(pencil: Pencil, random: Random, deadline: Deadline) -> list[int] | None:
    """A solution, with luck. The groups must be rows, columns, boxes and perhaps the diagonals."""
    board, side = pencil.layout.board, pencil.layout.side
    if not evolve(board, diagonals=False).is_plain:
        return None
    rows = [range(row * side, (row + 1) * side) for row in range(side)]
    columns = [range(column, side * side, side) for column in range(side)]
    # The first stage copes better with tight lines, so start with the tightest as a column.
    turns = sorted(
        [(rows, board.n), (columns, board.k)],
        key=lambda turn: -min(sum(pencil.marks[c].bit_count() for c in line) for line in turn[0]),
    )
    for grid, height in islice(cycle(turns), _ATTEMPTS):
        trial = pencil.branch()
        if board.diagonals and not _fill_diagonals(trial, random, deadline):
            continue
        if (moves := _build(trial.marks, grid, height, random, deadline)) is not None:
            return sorted([*trial.placed.values(), *moves])
    return None


def _fill_diagonals(pencil: Pencil, random: Random, deadline: Deadline) -> bool:
    """Once they are full, the diagonals are only so many clues."""
    for diagonal in pencil.layout.units[-2:]:
        cells = [cell for cell in diagonal if cell not in pencil.placed]
        labels = _colour([(0, 0, pencil.marks[cell]) for cell in cells], random, deadline)
        if labels is None:
            return False
        for cell, label in zip(cells, labels, strict=True):
            pencil.place(cell * pencil.layout.side + label + 1)
    return not pencil.force(deadline)


def _build(
    marks: list[int], grid: Sequence[range], height: int, random: Random, deadline: Deadline
) -> list[int] | None:
    side, width = len(grid), len(grid) // height
    bands: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for first in range(0, side, width):
        columns = range(first, first + width)
        cells = [(r, c) for r in range(side) for c in columns if marks[grid[r][c]]]
        edges = [(r // height, side + c, marks[grid[r][c]]) for r, c in cells]
        if (labels := _colour(edges, random, deadline)) is None:
            return None
        for (r, c), label in zip(cells, labels, strict=True):
            bands[r // height].append((c, label))
    moves = []
    for band, entries in bands.items():
        lines = grid[band * height : (band + 1) * height]
        edges = [
            (c, side + label, sum((marks[row[c]] >> label & 1) << i for i, row in enumerate(lines)))
            for c, label in entries
        ]
        if (places := _colour(edges, random, deadline)) is None:
            return None
        moves += [lines[i][c] * side + x + 1 for (c, x), i in zip(entries, places, strict=True)]
    return moves


def _colour(edges: list[Edge], random: Random, deadline: Deadline) -> list[int] | None:
    """Colours that differ at each end. An edge with none free takes one from a neighbour.

    That walks along alternating paths, as a matching is augmented, but at random.
    """
    if not all(allowed for _, _, allowed in edges):
        return None
    palette = max((allowed.bit_length() for _, _, allowed in edges), default=0)
    ends = 1 + max((max(a, b) for a, b, _ in edges), default=0)
    used, holder = [0] * ends, [0] * (ends * palette)
    colours = [palette] * len(edges)
    waiting = sorted(range(len(edges)), key=lambda edge: -edges[edge][2].bit_count())
    chance = random.random
    for move in range(_MOVES_AN_EDGE * len(edges)):
        if not waiting:
            break
        if not move % 4096:
            deadline.check()
        edge = waiting.pop()
        a, b, allowed = edges[edge]
        options = allowed & ~(used[a] | used[b])
        if not options:
            cheap = allowed & ~(used[a] & used[b])
            onward = cheap & ~(1 << colours[edge])
            options = onward or (cheap if cheap and chance() > _NOISE else allowed)
        start = int(chance() * palette)
        options = options >> start << start or options
        bit = options & -options
        colour = colours[edge] = bit.bit_length() - 1
        for end in (a, b):
            if used[end] & bit:
                loser = holder[end * palette + colour]
                used[edges[loser][0]] &= ~bit
                used[edges[loser][1]] &= ~bit
                waiting.insert(int(chance() * (len(waiting) + 1)), loser)
        used[a] |= bit
        used[b] |= bit
        holder[a * palette + colour] = holder[b * palette + colour] = edge
    return None if waiting else colours
