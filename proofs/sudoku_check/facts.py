"""What is known of every solution that contains some moves, and the steps that add to it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.rules import Board, Move, Requirement, Slot, is_number, spell


@dataclass
class Facts:
    """No solution that contains the `placed` moves contains a `barred` one."""

    board: Board
    placed: set[Move] = field(default_factory=set)
    barred: set[Move] = field(default_factory=set)
    taken: set[Slot] = field(default_factory=set)

    def copy(self) -> "Facts":
        return Facts(self.board, set(self.placed), set(self.barred), set(self.taken))

    def place(self, move: Move) -> None:
        self.placed.add(move)
        self.taken.update(self.board.slots(move))

    def is_possible(self, move: Move) -> bool:
        if move in self.placed:
            return True
        return move not in self.barred and self.taken.isdisjoint(self.board.slots(move))

    def ways(self, slot: Slot) -> list[Move]:
        """The possible moves that take a slot. If it is a requirement, a solution has one."""
        if slot[0] == -1:
            moves = [(*slot[1:], label) for label in self.board.labels]
        else:
            moves = [(*cell, slot[-1]) for cell in self.board.groups[slot[:-1]]]
        return list(filter(self.is_possible, moves))

    def requirement(self, value: Any) -> Requirement:
        """Read a requirement from JSON."""
        require(isinstance(value, list) and set(map(type, value)) == {int}, "bad requirement")
        if value[0] == -1:
            self.board.move([*value[1:], 1])
        else:
            known = self.board.is_unit(tuple(value[:-1]))
            require(known and is_number(value[-1], 1, self.board.side), "no such requirement")
        return tuple(value)

    def force(self, move: Move, requirement: Requirement) -> None:
        if self.ways(requirement) != [move]:
            raise Invalid(f"{spell([move])} is not forced")
        self.place(move)

    def relabel(self, move: Move) -> None:
        """Place a move without loss of generality.

        A solution has an unused label in this cell. Swapping that label with the move's, which
        is unused too, gives a solution with the same placed moves and this one as well.
        """
        labels = {way[-1] for way in self.ways((-1, *move[:-1]))} | {move[-1]}
        used = {placed[-1] for placed in self.placed}
        require(labels.isdisjoint(used), f"{spell([move])} is no mere choice of names")
        self.place(move)

    def count(self, needs: list[Requirement], covers: list[Requirement]) -> bool:
        """A Hall step: the moves that meet the needs use up as many covers. True if too few.

        A solution meets each requirement once, so the waste of its moves adds up to `spare`.
        No possible move has negative waste, so none of a solution's has more than `spare`.
        """
        weights, spare = Counter(covers), len(covers) - len(needs)
        weights.subtract(needs)
        for move in {way for requirement in weights for way in self.ways(requirement)}:
            waste = sum(weights[slot] for slot in self.board.slots(move))
            require(waste >= 0, "a move escapes the Hall set")
            if waste > spare:
                self.barred.add(move)
        return spare < 0
