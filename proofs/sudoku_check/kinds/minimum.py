"""`position` is a smallest legal position that contains `start` and has no solution.

First come {"core": moves}, a part of `position`, and the steps that refute it. The rest shows
that fewer clues spoil nothing. A position is *owed* if it must be shown to stay extendable under
any legal moves up to some number. At first `start` is owed, with one move fewer than `position`
adds. Every owed position then has a line, level by level:

{"class": moves, "links": [[move, symmetry], ...]}   with two moves or more to come. Each next
    position is owed in turn, as the symmetry maps it. Any symmetry will do, so no canonical form
    is trusted; a good one just makes many positions fall together.
{"class": moves, "uses": [index, ...]}   at the last level. Between them, these solutions complete
    every next position. They come from the latest line {"solutions": [labels, ...]}.

Labels can be renamed at will, so positions and solutions are compared without their names.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.refute import refute
from sudoku_check.rules import Board, Cell, Move, Slot, is_number, spell
from sudoku_check.solution import require_solution

FIELDS = frozenset({"start", "position"})

Shape = tuple[Move, ...]
"""A position with its labels named in order of appearance."""


def statement(board: Board, claim: dict[str, Any]) -> str:
    start, position = board.moves(claim["start"]), board.moves(claim["position"])
    rivals = f"legal position that contains {spell(start)} and has" if start else "legal one with"
    return (
        f"on the {board}, the position {spell(position)} is legal and has no solution, "
        f"but every {rivals} fewer than {len(position)} clues has one"
    )


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    start, position = board.moves(claim["start"]), board.moves(claim["position"])
    require(board.is_legal(position), "the position is not legal")
    core = board.moves(next(evidence)["core"])
    require({*start, *core} <= {*position}, "the position must contain the start and the core")
    refute(board, core, evidence)
    if len(position) > len(start):
        owed, moves_to_come = {_shape(start)}, len(position) - len(start) - 1
        for _ in range(moves_to_come - 1):
            owed = _follow_links(board, owed, evidence)
        _complete(board, owed, moves_to_come > 0, evidence)


def _follow_links(board: Board, owed: set[Shape], evidence: Iterator[Any]) -> set[Shape]:
    """Pay for one level, and return the next."""
    following = set()
    while owed:
        line = next(evidence)
        clues, links = _pay(board, owed, line), line["links"]
        linked = {board.move(move) for move, _ in links}
        # One move too many settles it, and a large board has more than memory holds.
        needed = set(islice(_next_moves(board, clues, _stand_ins(board, clues)), len(linked) + 1))
        # Having a move matters too: the position is extendable because the next one is.
        require(needed and linked == needed, f"the links of {spell(clues)} are not its moves")
        for move, symmetry in links:
            lines = tuple(map(tuple, symmetry))
            require(_is_symmetry(board, lines), "a link's symmetry is not one of the board's")
            following.add(_shape([(*_image(lines, m[:-1]), m[-1]) for m in (*clues, move)]))
    return following


def _complete(board: Board, owed: set[Shape], with_a_move: bool, evidence: Iterator[Any]) -> None:
    """Pay for the last level."""
    place = {cell: i for i, cell in enumerate(board.cells())}
    labels = set(board.labels)
    solutions: list[list[int]] = []
    while owed:
        line = next(evidence)
        if "solutions" in line:
            solutions = line["solutions"]
            for grid in solutions:
                require_solution(board, grid)
            continue
        clues = _pay(board, owed, line)
        stand_ins, unused = _stand_ins(board, clues), _least_unused(clues)
        used = {clue[-1] for clue in clues}
        covered: set[tuple[Cell, int]] = set()
        for index in line["uses"]:
            require(is_number(index, 0, len(solutions) - 1), "there is no such solution")
            grid = solutions[index]
            names = {(grid[place[clue[:-1]]], clue[-1]) for clue in clues}
            if not len(names) == len(dict(names)) == len(used):
                raise Invalid(f"solution {index} does not complete {spell(clues)}")
            rename = dict.fromkeys(labels, unused) | dict(names)
            covered.update(zip(stand_ins, map(rename.__getitem__, grid), strict=True))
        require(covered, f"no solution completes {spell(clues)}")
        for move in _next_moves(board, clues, stand_ins) if with_a_move else ():
            if (move[:-1], move[-1]) not in covered:
                raise Invalid(f"no solution completes {spell([*clues, move])}")


def _pay(board: Board, owed: set[Shape], line: Any) -> list[Move]:
    clues = board.moves(line["class"])
    if _shape(clues) not in owed:
        raise Invalid(f"the class of {spell(min(owed))} is still owed, and {spell(clues)} is not")
    owed.remove(_shape(clues))
    return clues


def _next_moves(board: Board, clues: list[Move], stand_ins: list[Cell]) -> Iterator[Move]:
    """Each legal move once, up to the symmetries that plainly leave every clue as it is."""
    taken = {slot for clue in clues for slot in board.slots(clue)}
    labels = {_least_unused(clues), *(clue[-1] for clue in clues)} & {*board.labels}
    moves = ((*cell, label) for cell in set(stand_ins) for label in labels)
    slots = _slots_on(board)
    return (move for move in moves if taken.isdisjoint(slots(move)))


@lru_cache(maxsize=1)
def _slots_on(board: Board) -> Callable[[Move], list[Slot]]:
    return lru_cache(maxsize=1 << 15)(board.slots)


def _stand_ins(board: Board, clues: list[Move]) -> list[Cell]:
    """For each cell, the one that stands for it.

    With boxes alone, two empty rows of a band can be swapped, and so can two empty bands.
    The same goes for every other axis.
    """
    if not board.has_only_boxes:
        return list(board.cells())
    axes = []
    for axis, size in enumerate([board.n] * (board.dimensions - 1) + [board.k]):
        used = {clue[axis] for clue in clues}
        bands = [board.labels[i : i + size] for i in range(0, board.side, size)]
        empty = [i for band in bands if used.isdisjoint(band) for i in band]
        axes.append(
            [
                i if i in used else empty[0] if i in empty else min({*band} - used)
                for band in bands
                for i in band
            ]
        )
    return list(product(*axes))


@lru_cache(maxsize=1 << 14)
def _is_symmetry(board: Board, lines: tuple[tuple[int, ...], ...]) -> bool:
    """Whether these permutations, one an axis, take groups to groups."""
    if [sorted(line) for line in lines] != [list(board.labels)] * board.dimensions:
        return False
    return board.is_kept_by(dict(zip(board.cells(), product(*lines), strict=True)))


def _image(lines: tuple[tuple[int, ...], ...], cell: Cell) -> Cell:
    return tuple(line[i - 1] for line, i in zip(lines, cell, strict=True))


def _shape(moves: list[Move]) -> Shape:
    names: dict[int, int] = {}
    return tuple((*m[:-1], names.setdefault(m[-1], len(names) + 1)) for m in sorted(moves))


def _least_unused(clues: list[Move]) -> int:
    return min(set(range(1, len(clues) + 2)) - {clue[-1] for clue in clues})
