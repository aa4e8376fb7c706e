"""The search for one legal position, cheapest method first, in a layout's numbers.

A solution is a sorted list of moves. Nothing here is trusted: the checker follows the answers.
"""

from random import Random
from typing import Any

from attrs import frozen

from sudoku_verify.commands.extend.cases import split
from sudoku_verify.commands.extend.colouring import build_by_matchings
from sudoku_verify.commands.extend.engines import Remainder, glance
from sudoku_verify.commands.extend.hall import deduce
from sudoku_verify.commands.extend.options import Effort, Engine
from sudoku_verify.commands.extend.pattern import fit_pattern
from sudoku_verify.commands.extend.pencil import Pencil
from sudoku_verify.commands.extend.steps import Resolve, as_evidence
from sudoku_verify.commands.extend.trim import trim
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.layout import Layout

_MOST_MOVES_OF_A_SMALL_BOARD = 1000


@frozen
class Proof:
    """Steps as a certificate has them, and the clues that they start from."""

    clues: list[int]
    steps: list[Any]


def complete(layout: Layout, clues: list[int], effort: Effort) -> list[int] | Proof:
    """A solution, or a refutation."""
    if solution := _try_luck(layout, clues, effort):
        return solution
    pencil = Pencil.of(layout, clues)
    if not deduce(pencil, effort.deadline):
        if pencil.steps and (solution := _construct(pencil, effort)):
            return solution
        if not (pencil.name_labels() and deduce(pencil, effort.deadline)):
            remainder = Remainder(pencil, effort)
            if solution := remainder.solve():
                return solution
            pencil.steps += split(pencil, effort.deadline) or [remainder.refute()]
    core, steps = trim(layout, clues, pencil.steps)
    return Proof(core, list(as_evidence(layout, steps)))


def avoid(layout: Layout, clues: list[int], goal: list[int], effort: Effort) -> list[int] | Proof:
    """A solution that misses some of the goal, or a proof that the clues entail all of it.

    The goal must be part of a solution that contains the clues.
    """
    pencil = Pencil.of(layout, clues)
    pencil.force(effort.deadline)
    first = next(filter(pencil.allows, goal), None)
    if first and (solution := _try_luck(layout, clues, effort, first)):
        return solution
    if deduce(pencil, effort.deadline):
        raise Disagreement("deduction refutes clues that have a solution")
    if any(map(pencil.allows, goal)):
        remainder = Remainder(pencil, effort, goal)
        if solution := remainder.solve():
            return solution
        pencil.steps.append(remainder.refute())
    else:
        pencil.steps.append(Resolve([], [[[], [0]]]))  # nothing is left of the goal's denial
    return Proof(clues, list(as_evidence(layout, pencil.steps)))


def _try_luck(
    layout: Layout, clues: list[int], effort: Effort, barred: int | None = None
) -> list[int] | None:
    """A solution by the methods that are quick, and that prove nothing when they fail."""
    effort.deadline.check()
    if _is_small(layout):
        # An empty jigsaw is a board of its own, for which no solver is standing by.
        if effort.engine is not Engine.CADICAL or not clues:
            return None
        return glance(layout, [*clues, -barred] if barred else clues)
    # A seed of its own keeps the fit from finding the barred move's solution again.
    solution = fit_pattern(layout, clues, Random(effort.seed + (barred or 0)), effort.deadline)
    if solution and barred not in solution:
        return solution
    pencil = Pencil.of(layout, clues)
    if barred:
        pencil.bar(barred)
    return None if pencil.force(effort.deadline) else _construct(pencil, effort)


def _construct(pencil: Pencil, effort: Effort) -> list[int] | None:
    if _is_small(pencil.layout):
        return None
    return build_by_matchings(pencil, Random(effort.seed), effort.deadline)


def _is_small(layout: Layout) -> bool:
    return layout.move_count <= _MOST_MOVES_OF_A_SMALL_BOARD
