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

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from operator import getitem, or_, xor
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.refute import refute
from sudoku_check.rules import Board, Cell, Move, spell
from sudoku_check.solution import require_solution

FIELDS = frozenset({"start", "position"})
MAX_CELLS = 1 << 12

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
        cells, owed = _CellSets(board), {_shape(start)}
        moves_to_come = len(position) - len(start) - 1
        for _ in range(moves_to_come - 1):
            owed = _follow_links(cells, owed, evidence)
        _complete(cells, owed, moves_to_come > 0, evidence)


class _CellSets:
    """Sets of cells as the bits of an integer. The cells count from 0, row by row."""

    def __init__(self, board: Board) -> None:
        require(board.side**board.dimensions <= MAX_CELLS, f"the board has over {MAX_CELLS} cells")
        self.board, self.cells = board, list(board.cells())
        self.bit = {cell: 1 << place for place, cell in enumerate(self.cells)}
        self.everywhere = sum(self.bit.values())
        groups = {group: sum(map(self.bit.__getitem__, its)) for group, its in board.groups.items()}
        self.peers = {c: reduce(or_, [groups[g] for g in board.groups_of(c)]) for c in self.cells}
        self.alike_lines = lru_cache(1 << 12)(self._alike_lines)
        self.keeps_groups = lru_cache(1 << 16)(self._keeps_groups)

    def first(self, cells: int) -> Cell:
        return self.cells[(cells & -cells).bit_length() - 1]

    def legal(self, clues: list[Move]) -> dict[int, int]:
        """Where each used label may go, and the least unused one, which stands for the others."""
        empty = self.everywhere - sum(self.bit[clue[:-1]] for clue in clues)
        legal: dict[int, int] = {}
        for clue in clues:
            legal[clue[-1]] = legal.get(clue[-1], empty) & ~self.peers[clue[:-1]]
        unused = [label for label in self.board.labels if label not in legal]
        return legal | dict.fromkeys(unused[:1], empty)

    def alike(self, clues: list[Move]) -> list[int]:
        """All the cells, in sets whose members plainly swap while every clue stays as it is.

        With boxes alone, two empty rows of a band can be swapped, and so can two empty bands.
        The same goes for every other axis. The first cell of a set is the others' stand-in.
        """
        if not self.board.has_only_boxes:
            return list(self.bit.values())
        sets = [self.everywhere]
        for axis in range(self.board.dimensions):
            lines = self.alike_lines(axis, frozenset(clue[axis] for clue in clues))
            sets = [cells & some for cells in sets for some in lines]
        return sets

    def _alike_lines(self, axis: int, used: frozenset[int]) -> list[int]:
        board = self.board
        size = board.k if axis == board.dimensions - 1 else board.n
        bands = [set(board.labels[i : i + size]) for i in range(0, board.side, size)]
        empty = {line for band in bands if not band & used for line in band}
        sets = [empty, *({line} for line in used), *(band - used for band in bands if band & used)]
        return [sum(b for c, b in self.bit.items() if c[axis] in lines) for lines in sets if lines]

    def is_symmetry(self, lines: list[tuple[int, ...]]) -> bool:
        """Whether these permutations, one an axis, take groups to groups.

        They do if each does alone, which is asked first because the same ones come up often.
        """
        axes = range(self.board.dimensions)
        return len(lines) == len(axes) and (
            all(self.keeps_groups((axis, lines[axis])) for axis in axes)
            or self.keeps_groups(*enumerate(lines))
        )

    def _keeps_groups(self, *moved: tuple[int, tuple[int, ...]]) -> bool:
        still = tuple(self.board.labels)
        lines = [dict(moved).get(axis, still) for axis in range(self.board.dimensions)]
        if any(tuple(sorted(line)) != still for line in lines):
            return False
        return self.board.is_kept_by(dict(zip(self.cells, product(*lines), strict=True)))


def _follow_links(cells: _CellSets, owed: set[Shape], evidence: Iterator[Any]) -> set[Shape]:
    """Pay for one level, and return the next."""
    board, following = cells.board, set()
    while owed:
        line = next(evidence)
        clues = _pay(board, owed, line)
        links = [(board.move(move), list(map(tuple, lines))) for move, lines in line["links"]]
        pairs = product(cells.alike(clues), cells.legal(clues).items())
        needed = {(*cells.first(alike), label) for alike, (label, legal) in pairs if alike & legal}
        # Having a move matters too: the position is extendable because the next one is.
        if not needed or needed != {move for move, _ in links}:
            raise Invalid(f"the links of {spell(clues)} are not its moves")
        for move, lines in links:
            require(cells.is_symmetry(lines), "a link's symmetry is not one of the board's")
            tables = [*((0, *table) for table in lines), range(board.side + 1)]
            following.add(_shape([tuple(map(getitem, tables, clue)) for clue in (*clues, move)]))
    return following


def _complete(
    cells: _CellSets, owed: set[Shape], with_a_move: bool, evidence: Iterator[Any]
) -> None:
    """Pay for the last level."""
    solutions: list[list[int]] = []
    while owed:
        line = next(evidence)
        if "solutions" in line:
            solutions = [_same_label(cells, labels) for labels in line["solutions"]]
            continue
        clues, uses = _pay(cells.board, owed, line), line["uses"]
        if not uses:
            raise Invalid(f"no solution completes {spell(clues)}")
        are_listed = set(map(type, uses)) == {int} and min(uses) >= 0 and max(uses) < len(solutions)
        require(are_listed, "there is no such solution")
        seen, elsewhere = _labels_seen(cells, clues, [solutions[index] for index in uses])
        sets = cells.alike(clues) if with_a_move else []
        for label, legal in cells.legal(clues).items():
            completed = seen.get(label, elsewhere)
            for alike in sets:
                if not alike & completed and alike & legal:
                    move = (*cells.first(alike), label)
                    raise Invalid(f"no solution completes {spell([*clues, move])}")


def _same_label(cells: _CellSets, labels: list[Any]) -> list[int]:
    """Read a solution: for each cell, the cells that have its label."""
    require_solution(cells.board, labels)
    holders = [0] * (cells.board.side + 1)
    for label, bit in zip(labels, cells.bit.values(), strict=True):
        holders[label] |= bit
    return [holders[label] for label in labels]


def _labels_seen(
    cells: _CellSets, clues: list[Move], solutions: list[list[int]]
) -> tuple[dict[int, int], int]:
    """Where the solutions, renamed to contain the clues, put each clue's label, and any other."""
    holders: dict[int, int] = {}
    for clue in clues:
        holders[clue[-1]] = holders.get(clue[-1], 0) | cells.bit[clue[:-1]]
    filled, seen, others = sum(holders.values()), {}, [cells.everywhere] * len(solutions)
    for label, own in holders.items():
        place = own.bit_length() - 1
        places = [solution[place] for solution in solutions]
        # Of all the clues, just those with this label may share one label in a solution.
        if {each & filled for each in places} != {own}:
            raise Invalid(f"a solution that it uses does not complete {spell(clues)}")
        seen[label] = reduce(or_, places)
        others = list(map(xor, others, places))
    return seen, reduce(or_, others)


def _pay(board: Board, owed: set[Shape], line: Any) -> list[Move]:
    clues = board.moves(line["class"])
    if _shape(clues) not in owed:
        raise Invalid(f"the class of {spell(min(owed))} is still owed, and {spell(clues)} is not")
    owed.remove(_shape(clues))
    return clues


def _shape(moves: list[Move]) -> Shape:
    names: dict[int, int] = {}
    return tuple((*m[:-1], names.setdefault(m[-1], len(names) + 1)) for m in sorted(moves))
