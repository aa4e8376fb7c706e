"""The conflicts within a set of moves, renumbered in an order that symmetries seldom change.

Equal shapes are the same game, whatever the order. A poor order only loses time.
"""

from sudoku_verify.search.kernel.machine import (
    Int,
    Ints,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    ints,
    scramble,
    words,
)


@cclass
class Shapes:
    """For one game of 128 moves at most, and one thread."""

    conflict: Words  # at count * move + other: 1 if they conflict, and otherwise 0
    count: Int
    size: Int
    members: Ints
    colours: Words
    mixed: Words

    def __init__(self, conflicts: list[int]) -> None:
        at: Int
        self.count = min(len(conflicts), 128)
        self.conflict, self.members = words(self.count * self.count), ints(self.count)
        self.colours, self.mixed = words(self.count), words(self.count)
        for at in range(self.count * self.count):
            self.conflict[at] = conflicts[at // self.count] >> at % self.count & 1

    def shape(self, moves: int) -> bytes:
        """The number of moves, and then a bit for each pair of them."""
        i: Int
        j: Int
        self._load(moves)
        self._tell_apart()
        shape = bytearray(2 + self.size * self.size // 16)
        shape[0] = self.size
        at: Int = 8
        for i in range(self.size):
            for j in range(i):
                pair: Int = self.count * self.members[i] + self.members[j]
                shape[at >> 3] |= self.conflict[pair] << (at & 7)
                at += 1
        return bytes(shape)

    @cfunc
    def _load(self, moves: int) -> None:
        move: Int
        low: Word = moves % 2**64
        high: Word = moves >> 64
        self.size = 0
        for move in range(self.count):
            if (low if move < 64 else high) & bit(move & 63):
                self.members[self.size], self.colours[move] = move, 0
                self.size += 1

    @cfunc
    def _tell_apart(self) -> None:
        """Colour each move by its neighbours' colours. Where that stalls, single one move out."""
        i: Int
        before: Int = 0
        while True:
            self._refine()
            distinct: Int = 1
            tied: Int = -1
            for i in range(1, self.size):
                if self.colours[self.members[i]] != self.colours[self.members[i - 1]]:
                    distinct += 1
                else:
                    tied = self.members[i]
            if tied < 0:
                return
            if distinct <= before:
                self.colours[tied] += 1
            before = distinct

    @cfunc
    def _refine(self) -> None:
        """One round of colouring, which leaves the members sorted by colour."""
        i: Int
        j: Int
        for i in range(self.size):
            move: Int = self.members[i]
            self.mixed[move] = scramble(self.colours[move]) >> 8  # so that no sum passes 64 bits
        for i in range(self.size):
            move = self.members[i]
            colour: Word = self.mixed[move]
            for j in range(self.size):
                other: Int = self.members[j]
                colour += self.mixed[other] * self.conflict[self.count * move + other]
            self.colours[move] = colour
        for i in range(1, self.size):
            move, j = self.members[i], i
            while j and self.colours[self.members[j - 1]] > self.colours[move]:
                self.members[j] = self.members[j - 1]
                j -= 1
            self.members[j] = move
