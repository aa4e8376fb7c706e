"""The legal moves of a position, and which of them conflict. A set of moves is an integer."""

from collections import Counter
from itertools import islice

from attrs import frozen

from sudoku_models import Move, Position
from sudoku_verify.search.layout import bits, layout_of
from sudoku_verify.search.move_sets import conflicts_among, union

MAX_CELLS = 10_000


@frozen
class ConflictGraph:
    """Playing `moves[i]` takes away the set `conflicts[i]`, which holds that move too."""

    moves: tuple[Move, ...]
    conflicts: tuple[int, ...]

    @classmethod
    def of(cls, start: Position, limit: int) -> "ConflictGraph | None":
        """None if there are more than `limit` legal moves, or `MAX_CELLS` cells."""
        board = start.board
        if board.cell_count > MAX_CELLS:
            return None
        empty = (cell for cell in board.cells() if start.label_at(cell) is None)
        legal = filter(start.allows, (Move(cell, x) for cell in empty for x in board.labels))
        moves = tuple(islice(legal, limit + 1))
        if len(moves) > limit:
            return None
        layout = layout_of(board)
        return cls(moves, tuple(conflicts_among(layout, list(map(layout.number, moves)))))

    @property
    def everything(self) -> int:
        return (1 << len(self.moves)) - 1

    def parts(self) -> list["ConflictGraph"]:
        """Independent games, the smallest first: no move conflicts with one in another part."""
        parts, rest = [], self.everything
        while rest:
            part, newest = 0, rest & -rest
            while newest:
                part |= newest
                newest = union(self.conflicts[number] for number in bits(newest)) & ~part
            parts.append(self._within(part))
            rest ^= part
        return sorted(parts, key=lambda part: len(part.moves))

    def may_pair_up(self) -> bool:
        """If not, no mirror is safe, with an opening or without.

        For a mirror pairs each legal move with another, whose conflicts are just like its own.
        """
        for legal in (self.everything ^ taken for taken in (0, *self.conflicts)):
            near = {number: self.conflicts[number] & legal for number in bits(legal)}
            sums = Counter(sum(near[n].bit_count() for n in bits(its)) for its in near.values())
            if all(moves % 2 == 0 for moves in sums.values()):
                return True
        return False

    def _within(self, part: int) -> "ConflictGraph":
        bit = {number: 1 << i for i, number in enumerate(bits(part))}
        conflicts = (sum(map(bit.__getitem__, bits(self.conflicts[number]))) for number in bit)
        return ConflictGraph(tuple(self.moves[number] for number in bit), tuple(conflicts))
