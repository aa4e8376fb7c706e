"""Solutions as evidence."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.rules import Board, Move, spell


def solution_of(board: Board, rows: Any, moves: list[Move]) -> list[Move]:
    """Read a solution that contains these moves, given row by row."""
    labels = labels_of(board, rows, moves)
    return [(*cell, label) for cell, label in zip(board.cells(), labels, strict=True)]


def labels_of(board: Board, rows: Any, moves: list[Move]) -> list[int]:
    """The same, as one label for each cell."""
    labels, place = [*chain(*rows)], board.place
    require(set(map(len, rows)) == {board.side}, "the solution has the wrong shape")
    require_solution(board, labels)
    if lost := [move for move in moves if labels[place[move[:-1]]] != move[-1]]:
        raise Invalid(f"the solution does not contain {spell(lost[:1])}")
    return labels


def require_solution(board: Board, labels: list[Any]) -> None:
    """One label for each cell, and none twice in a group. A unit then holds them all."""
    shaped = len(labels) == board.side**board.dimensions and set(map(type, labels)) == {int}
    require(shaped, "the solution has the wrong shape")
    require(set(labels).issubset(board.labels), "a solution has a wrong label")
    for read in board.readers:
        if len(set(group := read(labels))) < len(group):
            raise Invalid("a solution repeats a label")


def require_no_spare_clue(board: Board, clues: list[Move], evidence: Iterator[Any]) -> None:
    """For each clue in turn, a solution that contains all the others but not that one."""
    for clue in clues:
        solution = solution_of(board, next(evidence), [other for other in clues if other != clue])
        require(clue not in solution, f"nothing shows that {spell([clue])} is needed")


def flag(claim: dict[str, Any], name: str) -> bool | None:
    """A part of a claim that is true, false or left out."""
    require(type(claim.get(name, True)) is bool, f"{name} must be true or false")
    return claim.get(name)
