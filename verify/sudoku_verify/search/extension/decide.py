"""Decide whether a position is extendable. Nothing here is certified yet."""

from typing import Any

from attrs import frozen

from sudoku_models import Position
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.search.extension.engine import Engine
from sudoku_verify.search.extension.search import Search
from sudoku_verify.search.layout import layout_of


@frozen
class Completed:
    solution: Position


@frozen
class Refuted:
    """`sudoku_check.refute` accepts the `steps` for the `core`, which need not be minimal."""

    core: Position
    steps: list[Any]


def decide(
    position: Position, deadline: Deadline = NEVER, engine: Engine = Engine.CADICAL
) -> Completed | Refuted:
    """Raises `OutOfTime` rather than guess."""
    layout = layout_of(position.board)
    search, clues = Search(layout, deadline, engine), layout.numbers(position)
    if solution := search.solution(clues):
        return Completed(layout.position(layout.numbers_in(solution)))
    proof = search.refutation(clues)
    return Refuted(layout.position(proof.clues), proof.steps)
