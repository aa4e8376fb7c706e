"""Solutions as evidence."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sudoku_check.errors import require
from sudoku_check.rules import Board, Move, spell


def solution_of(board: Board, rows: Any, moves: list[Move]) -> list[Move]:
    """Read a solution that contains these moves, given row by row."""
    labels = [label for row in rows for label in row]
    require(set(map(len, rows)) == {board.side}, "the solution has the wrong shape")
    require_solution(board, labels)
    label_at = dict(zip(board.cells(), labels, strict=True))
    lost = [move for move in moves if label_at[move[:-1]] != move[-1]]
    require(not lost, f"the solution does not contain {spell(lost[:1])}")
    return [(*cell, label) for cell, label in label_at.items()]


def require_solution(board: Board, labels: list[Any]) -> None:
    """One label for each cell, and none twice in a group. A unit then holds them all."""
    shaped = len(labels) == board.side**board.dimensions and set(map(type, labels)) == {int}
    require(shaped, "the solution has the wrong shape")
    require(set(labels) <= set(board.labels), "a solution has a wrong label")
    for places in _places(board):
        require(len({labels[i] for i in places}) == len(places), "a solution repeats a label")


@lru_cache(maxsize=1)
def _places(board: Board) -> list[list[int]]:
    """Where each group's cells stand. The certificates of a batch mostly share one board."""
    place = {cell: i for i, cell in enumerate(board.cells())}
    return [[place[cell] for cell in cells] for cells in board.groups.values()]


def require_no_spare_clue(board: Board, clues: list[Move], evidence: Iterator[Any]) -> None:
    """For each clue in turn, a solution that contains all the others but not that one."""
    for clue in clues:
        solution = solution_of(board, next(evidence), [other for other in clues if other != clue])
        require(clue not in solution, f"nothing shows that {spell([clue])} is needed")


def flag(claim: dict[str, Any], name: str) -> bool | None:
    """A part of a claim that is true, false or left out."""
    require(type(claim.get(name, True)) is bool, f"{name} must be true or false")
    return claim.get(name)
