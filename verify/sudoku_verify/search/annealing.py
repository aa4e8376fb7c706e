"""Small maximal positions, with no proof that they are the smallest."""

from collections.abc import Iterator
from itertools import groupby
from math import exp
from random import Random

from sudoku_models import Board
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import bits
from sudoku_verify.search.nimbers.graph import ConflictGraph
from sudoku_verify.solvers.cadical import Cadical

_TEMPERATURE = 0.17
_STEPS_A_MOVE = 60
_MOST_WORK = 30_000_000
"""A step takes time in proportion to the legal moves, so this bounds steps times moves."""
_MOST_CHOICES = 64
_SPLITS = 20
_CONFLICTS_A_SPLIT = 5000


def two_squares(
    board: Board, graph: ConflictGraph, random: Random, deadline: Deadline
) -> list[int]:
    """Half of a flat, empty board, filled so that the other half is dead; or no moves.

    Split the rows, the columns and the labels into two classes each, and fill the two squares
    where row and column agree, each with its own class. Any other cell then sees one class
    along its row and the other down its column.
    """
    # Alternate lines spread the squares evenly over boxes. Regions may need another split.
    rows = columns = labels = [i % 2 for i in range(board.side + 1)]
    for _ in range(_SPLITS):
        deadline.check()
        candidates = [
            number
            for number, move in enumerate(graph.moves)
            if rows[move.row] == columns[move.column] == labels[move.label]
        ]
        if filling := _filling(graph, candidates):
            return filling
        rows, columns = ([0, *random.sample(labels[1:], board.side)] for _ in range(2))
    return []


def _filling(graph: ConflictGraph, candidates: list[int]) -> list[int]:
    """Candidates that do not conflict, one for each cell that has any."""
    variable = {number: i for i, number in enumerate(candidates, 1)}
    solver = Cadical(
        [variable[number] for number in numbers]
        for _, numbers in groupby(candidates, lambda number: graph.moves[number].cell)
    )
    later = sum(1 << number for number in candidates)
    for number in candidates:
        later ^= 1 << number
        solver.add([-variable[number], -variable[m]] for m in bits(graph.conflicts[number] & later))
    if solver.solve_within(_CONFLICTS_A_SPLIT) is not True:
        return []
    return [candidates[true - 1] for true in solver.true_variables()]


def anneal(
    graph: ConflictGraph, played: list[int], random: Random, deadline: Deadline
) -> Iterator[list[int]]:
    """Ever smaller maximal positions. The first contains `played`.

    A step forces one move in, drops those that conflict with it, and refills greedily.
    """
    conflicts, size = graph.conflicts, len(graph.moves)
    current = _refilled(graph, played, random)
    best = len(current)
    yield current
    for _ in range(min(_STEPS_A_MOVE * size, _MOST_WORK // max(size, 1))):
        deadline.check()
        forced = random.randrange(size)
        kept = [number for number in current if not conflicts[forced] >> number & 1]
        offer = _refilled(graph, [*kept, forced], random)
        if random.random() < exp(min(0, len(current) - len(offer)) / _TEMPERATURE):
            current = offer
        if len(current) < best:
            best = len(current)
            yield current


def _refilled(graph: ConflictGraph, played: list[int], random: Random) -> list[int]:
    """Add the move that takes away the most, until none is left."""
    conflicts, taken, played = graph.conflicts, 0, list(played)
    for number in played:
        taken |= conflicts[number]
    legal = graph.everything ^ taken
    while legal:
        choices = list(bits(legal))
        choices = random.sample(choices, min(len(choices), _MOST_CHOICES))
        gains = [(conflicts[number] & legal).bit_count() for number in choices]
        played.append(choices[gains.index(max(gains))])
        legal &= ~conflicts[played[-1]]
    return played
