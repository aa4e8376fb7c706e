"""Nimbers of a game in which a move takes away all moves that conflict with it.

The nimber of independent parts is the exclusive or of theirs. Of the largest part we ask only
whether it has one given nimber, because the first option with that nimber settles the question.
A set of moves is two words, `low` and `high`. What is known of a part is a word too: the set of
nimbers that it may still have.
"""

from collections.abc import Callable

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Long,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    lowest_bit,
    popcount,
    scramble,
    words,
)


@cclass
class Nimbers:
    """For one game of 128 moves at most, and one thread. A full table forgets smaller parts."""

    near: Words  # at 2 * move, and the word after: the moves that it takes away, itself included
    tick: Callable[[int], None]
    expanded: Long
    most_small: Int
    least_shaped: Int

    table: Words  # three words an entry: a part, and its possible nimbers
    entries: Long
    most_entries: Long
    shape: Callable[[int], bytes]
    by_shape: dict[bytes, int]

    part_low: Word  # these two hold what `_split` or `_first_part` found
    part_high: Word
    options: Words  # a stack, of three words an option: its largest part, and the rest's nimber
    top: Int

    def __init__(
        self,
        conflicts: list[int],
        most_small: Int,
        least_shaped: Int,
        most_entries: Long,
        shape: Callable[[int], bytes],
        tick: Callable[[int], None],
    ) -> None:
        """Of a small part, all options are worked out at once. Large ones of equal `shape` share
        what is known. `tick` is told of each so many positions that were expanded, and may raise.
        """
        move: Int
        if len(conflicts) > 128:
            raise ValueError("a game has 128 moves at most")
        self.near, self.tick, self.expanded = words(256), tick, 0
        for move, moves in enumerate(conflicts):
            self.near[2 * move + 1], self.near[2 * move] = divmod(moves, 2**64)
        self.most_small, self.least_shaped = most_small, least_shaped
        self.entries, self.most_entries = 2, most_entries
        self.table = words(3 * self.entries)
        self.shape, self.by_shape = shape, {}
        self.options = words(3 * (len(conflicts) + 1) ** 2)

    def has_nimber(self, moves: int, value: Int) -> bool:
        """Whether the game in which just these moves are legal has this nimber."""
        high, low = divmod(moves, 2**64)
        self.top = 0  # an earlier question may have been cut short
        value ^= self._split(low, high)
        return self._settled(self.part_low, self.part_high, value) == bit(value)

    @cfunc
    def _split(self, low: Word, high: Word) -> Int:
        """Find the largest part, and return the nimber of all the others."""
        largest_low: Word = 0
        largest_high: Word = 0
        others: Int = 0
        while low | high:
            self._first_part(low, high)
            one_low: Word = self.part_low
            one_high: Word = self.part_high
            low, high = low ^ one_low, high ^ one_high
            if _size(one_low, one_high) > _size(largest_low, largest_high):
                one_low, largest_low = largest_low, one_low
                one_high, largest_high = largest_high, one_high
            others ^= self._nimber(one_low, one_high)
        self.part_low, self.part_high = largest_low, largest_high
        return others

    @cfunc
    def _first_part(self, low: Word, high: Word) -> None:
        move: Int = _first(low, high)
        part_low: Word = self.near[2 * move] & low
        part_high: Word = self.near[2 * move + 1] & high
        done_low: Word = 0
        done_high: Word = 0
        while part_low != low or part_high != high:
            if part_low != done_low:
                move = lowest_bit(part_low ^ done_low)
                done_low |= bit(move)
            elif part_high != done_high:
                move = 64 + lowest_bit(part_high ^ done_high)
                done_high |= bit(move - 64)
            else:
                break
            part_low |= self.near[2 * move] & low
            part_high |= self.near[2 * move + 1] & high
        self.part_low, self.part_high = part_low, part_high

    @cfunc
    def _settled(self, low: Word, high: Word, value: Int) -> Word:
        """The part's possible nimbers, narrowed until they are this one alone, or lack it."""
        if value >= 63:
            raise OverflowError("a nimber is too large for the search")
        possible: Word = self._recall(low, high)
        if _is_open(possible, value):
            shape = b""
            if _size(low, high) >= self.least_shaped:
                shape = self.shape(int(high) * 2**64 + int(low))
                possible &= self.by_shape.get(shape, possible)
            # One option with that nimber spares the work on all lesser ones.
            if _is_open(possible, value):
                possible = self._narrowed(low, high, possible, value)
            while _is_open(possible, value):
                possible = self._narrowed(low, high, possible, lowest_bit(possible))
            if shape and 8 * len(self.by_shape) < self.most_entries:  # each takes as much room as 8
                self.by_shape[shape] = possible
            self._remember(low, high, possible)
        return possible

    @cfunc
    def _narrowed(self, low: Word, high: Word, possible: Word, value: Int) -> Word:
        """Seek an option with this nimber. The part's is another if there is one, and no greater
        if there is none. Options in the table come first, and then those with the smallest part.
        """
        bottom: Int = self.top
        rest_low: Word = low
        rest_high: Word = high
        is_small: Flag = _size(low, high) <= self.most_small
        are_known: Flag = True
        self._count()
        while rest_low | rest_high and (is_small or possible & bit(value)):
            move: Int = _first(rest_low, rest_high)
            if rest_low:
                rest_low &= rest_low - 1
            else:
                rest_high &= rest_high - 1
            after_low: Word = low ^ low & self.near[2 * move]
            after_high: Word = high ^ high & self.near[2 * move + 1]
            others: Int = self._split(after_low, after_high)
            theirs: Word = self._recall(self.part_low, self.part_high)
            if popcount(theirs) == 1:
                possible ^= possible & bit(lowest_bit(theirs) ^ others)
            elif is_small:
                possible ^= possible & bit(self._nimber(self.part_low, self.part_high) ^ others)
            else:
                are_known = False
                if theirs & bit(value ^ others):
                    self._push(bottom, value ^ others)
        if are_known and not rest_low | rest_high:  # the mex rule
            return bit(lowest_bit(possible))
        while self.top > bottom and possible & bit(value):
            self.top -= 3
            at: Int = self.top
            wanted: Int = self.options[at + 2]
            if self._settled(self.options[at], self.options[at + 1], wanted) == bit(wanted):
                possible ^= bit(value)
        self.top = bottom
        return possible & bit(value + 1) - 1 if possible & bit(value) else possible

    @cfunc
    def _nimber(self, low: Word, high: Word) -> Int:
        possible: Word = self._recall(low, high)
        while popcount(possible) > 1:
            possible &= self._settled(low, high, lowest_bit(possible))
        return lowest_bit(possible)

    @cfunc
    def _push(self, bottom: Int, wanted: Int) -> None:
        """Stack the part that was just found, with smaller parts above it."""
        i: Int
        at: Int = self.top
        size: Int = _size(self.part_low, self.part_high)
        while at > bottom and _size(self.options[at - 3], self.options[at - 2]) < size:
            at -= 3
            for i in range(at, at + 3):
                self.options[i + 3] = self.options[i]
        self.options[at], self.options[at + 1] = self.part_low, self.part_high
        self.options[at + 2] = wanted
        self.top += 3

    @cfunc
    def _count(self) -> None:
        """The table grows with the work, so that a small game takes little memory."""
        self.expanded += 1
        if self.expanded % 256 == 0:
            self.tick(256)
        if 2 * self.expanded > self.entries and self.entries < self.most_entries:
            at: Long
            old: Words = self.table
            self.entries *= 2
            self.table = words(3 * self.entries)
            for at in range(0, len(old), 3):
                if old[at + 2]:
                    self._remember(old[at], old[at + 1], old[at + 2])

    @cfunc
    def _pair(self, low: Word, high: Word) -> Long:
        """Where the two entries start that may hold this part."""
        return 6 * (scramble(low ^ scramble(high)) & (self.entries >> 1) - 1)

    @cfunc
    def _recall(self, low: Word, high: Word) -> Word:
        size: Int = _size(low, high)
        if size <= 2:  # any move ends the game
            return bit(size > 0)
        at: Long = self._pair(low, high)
        if self.table[at] == low and self.table[at + 1] == high:
            return self.table[at + 2]
        if self.table[at + 3] == low and self.table[at + 4] == high:
            return self.table[at + 5]
        # A nimber is at most the number of options.
        return 2 * (bit(min(size, 63)) - 1) + 1

    @cfunc
    def _remember(self, low: Word, high: Word, possible: Word) -> None:
        """The first entry of a pair keeps the larger part, and the second the latest other."""
        i: Long
        at: Long = self._pair(low, high)
        if self.table[at] != low or self.table[at + 1] != high:
            if _size(low, high) < _size(self.table[at], self.table[at + 1]):
                at += 3
            else:
                for i in range(at, at + 3):
                    self.table[i + 3] = self.table[i]
        self.table[at], self.table[at + 1], self.table[at + 2] = low, high, possible


@cfunc
def _size(low: Word, high: Word) -> Int:
    return popcount(low) + popcount(high)


@cfunc
def _first(low: Word, high: Word) -> Int:
    return lowest_bit(low) if low else 64 + lowest_bit(high)


@cfunc
def _is_open(possible: Word, value: Int) -> Flag:
    """Whether this is one of several possible nimbers."""
    return possible & bit(value) != 0 and possible != bit(value)
