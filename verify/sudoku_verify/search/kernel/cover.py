"""Which next moves of a position are seen in known solutions. One solution serves many positions.

A solution completes a position if it contains it once its labels are renamed. Of moves that are
alike, one is enough: the one in the cell's stand-in, and of unused labels the least.
"""

from array import array
from itertools import chain

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    ints,
    lowest_bit,
    popcount,
    words,
)


@cclass
class Cover:
    """For one board of side 63 at most, and one thread. A set of labels is a word."""

    side: Int
    cells: Int
    peers: Ints  # for each cell in turn, those that share a group with it
    first_peer: Ints
    solutions: Ints  # at solution * cells + cell, the label
    count: Int

    clues: Ints
    size: Int
    stand_in: Ints
    unused: Int  # the least unused label, or the side if there is none
    legal: Words  # for each cell
    unseen: Words  # for each stand-in
    left: Int
    names: Ints  # for each label of a solution, the position's name for it
    wishes: Words

    def __init__(self, side: Int, peers: list[list[int]]) -> None:
        cell: Int
        self.side, self.cells, self.count = side, len(peers), 0
        self.peers, self.first_peer = array("i", chain(*peers)), ints(self.cells + 1)
        for cell, some in enumerate(peers):
            self.first_peer[cell + 1] = self.first_peer[cell] + len(some)
        self.solutions, self.names = ints(self.cells), ints(side)
        self.clues, self.stand_in = ints(self.cells), ints(self.cells)
        self.legal, self.unseen = words(self.cells), words(self.cells)
        self.wishes, self.size = words(self.cells), 0

    def begin(self, clues: list[int], stand_ins: list[int]) -> None:
        """Turn to a legal position, with none of its moves seen."""
        cell: Int
        move: Int
        used: Word = 0
        self.size = 0
        for move in clues:
            # Compiled code does not check an index.
            if not 1 <= move <= self.cells * self.side or self.size == self.cells:
                raise ValueError(f"{clues} is not a position")
            self.clues[self.size] = move - 1
            self.size += 1
            used |= bit((move - 1) % self.side)
        self.unused = lowest_bit(used + 1)
        for cell in range(self.cells):
            self.stand_in[cell] = stand_ins[cell]
            self.legal[cell] = (used | bit(self.unused)) & bit(self.side) - 1
        for move in clues:
            self._play(self.legal, move - 1)
        self._see_none()

    def unseen_moves(self) -> list[int]:
        cell: Int
        moves = []
        for cell in range(self.cells):
            labels: Word = self.unseen[cell]
            while labels:
                moves.append(cell * self.side + lowest_bit(labels) + 1)
                labels &= labels - 1
        return moves

    def compatible_moves(self) -> list[int]:
        """Moves that are legal together, each like another unseen one. The first is unseen."""
        cell: Int
        moves = []
        for cell in range(self.cells):
            self.wishes[cell] = self.unseen[self.stand_in[cell]]
        # A move that was picked from a stand-in's labels is not picked again.
        picked: Words = words(self.cells)
        for cell in range(self.cells):
            labels: Word = self.wishes[cell] ^ self.wishes[cell] & picked[self.stand_in[cell]]
            if labels:
                moves.append(cell * self.side + lowest_bit(labels) + 1)
                picked[self.stand_in[cell]] |= bit(lowest_bit(labels))
                self._play(self.wishes, cell * self.side + lowest_bit(labels))
        return moves

    def drop(self, move: Int) -> None:
        """Give up an unseen move, which no solution has."""
        self.unseen[(move - 1) // self.side] ^= bit((move - 1) % self.side)
        self.left -= 1

    def add(self, solution: bytes) -> int:
        """Keep a solution, and see its moves. It must complete the position. Returns its number."""
        cell: Int
        at: Int = self.count * self.cells
        if at == len(self.solutions):
            larger: Ints = ints(2 * at)
            larger[:at] = self.solutions
            self.solutions = larger
        for cell in range(self.cells):
            self.solutions[at + cell] = solution[cell] - 1
        if not self._see(self.count):
            raise ValueError("the solution shows no unseen move")
        self.count += 1
        return self.count - 1

    def see_known(self) -> list[int]:
        """See the moves of the solutions so far, and list those that showed any.

        The newest come first, since positions come in order and neighbours have much in common.
        """
        return [solution for solution in range(self.count - 1, -1, -1) if self._see(solution)]

    def needed(self, solutions: list[int]) -> list[int]:
        """Those that still show a move when they are seen in reverse. Each costs the checker."""
        self._see_none()
        return [solution for solution in reversed(solutions) if self._see(solution)]

    @cfunc
    def _play(self, labels: Words, move: Int) -> None:
        """Take from each cell's labels whatever conflicts with a move, counted from 0."""
        at: Int
        cell: Int = move // self.side
        others: Word = bit(self.side) - 1 ^ bit(move % self.side)
        for at in range(self.first_peer[cell], self.first_peer[cell + 1]):
            labels[self.peers[at]] &= others
        labels[cell] = 0

    @cfunc
    def _see_none(self) -> None:
        cell: Int
        self.left = 0
        for cell in range(self.cells):
            self.unseen[cell] = self.legal[cell] if self.stand_in[cell] == cell else 0
            self.left += popcount(self.unseen[cell])

    @cfunc
    def _see(self, solution: Int) -> Flag:
        """Whether the solution completes the position, and shows a move that was unseen."""
        cell: Int
        at: Int = solution * self.cells
        before: Int = self.left
        if before and self._completes(at):
            for cell in range(self.cells):
                label: Word = bit(self.names[self.solutions[at + cell]])
                if self.unseen[self.stand_in[cell]] & label:
                    self.unseen[self.stand_in[cell]] ^= label
                    self.left -= 1
        return self.left < before

    @cfunc
    def _completes(self, at: Int) -> Flag:
        """If the solution that starts there does, `names` has the renaming."""
        i: Int
        named: Word = 0
        for i in range(self.side):
            self.names[i] = self.unused
        for i in range(self.size):
            theirs: Int = self.solutions[at + self.clues[i] // self.side]
            ours: Int = self.clues[i] % self.side
            if self.names[theirs] != (ours if named & bit(ours) else self.unused):
                return False
            self.names[theirs] = ours
            named |= bit(ours)
        return True
