"""The legal moves of a position, and which of them conflict. A set of moves is an integer."""

from collections import defaultdict
from itertools import islice

from attrs import frozen

from sudoku_models import Move, Position
from sudoku_models.move import Requirement, slots_taken
from sudoku_verify.search.layout import bits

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
        meeting: dict[Requirement, int] = defaultdict(int)
        requirements = [slots_taken(board, move) for move in moves]
        for number, met in enumerate(requirements):
            for requirement in met:
                meeting[requirement] |= 1 << number
        conflicts = [0] * len(moves)
        for number, met in enumerate(requirements):
            for requirement in met:
                conflicts[number] |= meeting[requirement]
        return cls(moves, tuple(conflicts))

    @property
    def everything(self) -> int:
        return (1 << len(self.moves)) - 1

    def parts(self, moves: int) -> list[int]:
        """Split a set into independent parts: no move conflicts with one in another part."""
        parts = []
        while moves:
            parts.append(self.first_part(moves))
            moves ^= parts[-1]
        return parts

    def first_part(self, moves: int) -> int:
        conflicts, frontier = self.conflicts, moves & -moves
        rest = moves ^ frontier
        while frontier and rest:
            number = frontier.bit_length() - 1
            reached = conflicts[number] & rest
            rest ^= reached
            frontier ^= reached | 1 << number
        return moves ^ rest

    def shape(self, moves: int) -> tuple[int, ...]:
        """The conflicts within a set, renumbered in an order that symmetries seldom change.

        Equal shapes are the same game, whatever the order. A poor order only loses time.
        """
        place = {number: i for i, number in enumerate(bits(moves))}
        neighbours = [[place[m] for m in bits(self.conflicts[n] & moves)] for n in place]
        colours = _distinct_colours(neighbours)
        order = sorted(place.values(), key=colours.__getitem__)
        bit = {old: 1 << new for new, old in enumerate(order)}
        return tuple(sum(map(bit.__getitem__, neighbours[old])) for old in order)


def _distinct_colours(neighbours: list[list[int]]) -> list[int]:
    """Colour each move by its neighbours' colours. Where that stalls, single one move out."""
    colours = [len(near) for near in neighbours]
    count = len(set(colours))
    while count < len(colours):
        mixed = [hash((colour, count)) >> 8 for colour in colours]
        colours = [
            2 * own + sum(map(mixed.__getitem__, near))
            for own, near in zip(mixed, neighbours, strict=True)
        ]
        if len(set(colours)) == count:
            colours[colours.index(min(c for c in colours if colours.count(c) > 1))] += 1
        count = max(count + 1, len(set(colours)))
    return colours
