"""Decide whether a position is extendable. Nothing here is certified yet."""

from typing import Any

from attrs import frozen

from sudoku_models import Position
from sudoku_verify.commands.extend.options import Engine
from sudoku_verify.commands.extend.search import Proof, Search
from sudoku_verify.runtime.deadline import NEVER, Deadline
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
    if clash := position.clash():
        return Refuted(Position(position.board, [clash.first, clash.second]), [])
    layout = layout_of(position.board)
    answer = Search(layout, deadline, engine).complete(layout.numbers(position))
    if isinstance(answer, Proof):
        return Refuted(layout.position(answer.clues), answer.steps)
    return Completed(layout.position(answer))
